-- Returns the time in Unix microseconds.
-- KEYS: layout, unread: it makes every node ask the same shard of a cluster
-- ARGV: none
local time = redis.call('TIME')
return time[1] * 1000000 + time[2]
