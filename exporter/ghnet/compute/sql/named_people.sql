-- Those who have the login now come before those who once had it.
select
    people.person_key,
    people.login,
    people.is_bot
from person_logins as names
inner join people on names.person_key = people.person_key
where names.name_key = {{ login }} or people.person_key = {{ login }}
qualify rank() over (order by names.name_key = {{ login }} desc, names.is_latest desc) = 1
order by people.person_key
