select person_key from people
where is_bot
order by person_key
