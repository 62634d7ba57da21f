-- Replaces a log's entries from an offset on with dumped ones. The log has no head, and so
-- does not exist, until the call that brings one. Returns 0.
-- KEYS: head, entries
-- ARGV: expiry in Unix ms ('' for never), offset, number of entries, the entries, then any
--       fields and values of the head
local head, entries = KEYS[1], KEYS[2]
local expires, offset, last = ARGV[1], tonumber(ARGV[2]), 3 + tonumber(ARGV[3])

redis.call('UNLINK', head)
if offset == 0 then
  redis.call('UNLINK', entries)
else
  redis.call('LTRIM', entries, 0, offset - 1) -- this call may have been resent
end
if last > 3 then
  redis.call('RPUSH', entries, unpack(ARGV, 4, last))
end
for i = last + 1, #ARGV, 2 do
  redis.call('HSET', head, ARGV[i], ARGV[i + 1])
end
if expires ~= '' then
  redis.call('PEXPIREAT', head, expires)
  redis.call('PEXPIREAT', entries, expires)
end
return 0
