select * from scoped_ties
order by first_key, second_key
