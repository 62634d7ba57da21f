-- Returns a ranking's expiry in Unix ms (-1 for never) and the next cursor, then the name
-- and row of each of some members, removed ones included.
-- KEYS: members
-- ARGV: cursor, about how many members
local cursor, reply = unpack(redis.call('HSCAN', KEYS[1], ARGV[1], 'COUNT', ARGV[2]))
table.insert(reply, 1, cursor)
table.insert(reply, 1, string.format('%d', redis.call('PEXPIRETIME', KEYS[1])))
return reply
