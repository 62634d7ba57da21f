-- Makes an empty log, unless there is one. Returns 0.
-- KEYS: head, entries
-- ARGV: closing time, expiry ('' for never), in Unix ms
local head, entries = KEYS[1], KEYS[2]
local closes, expires = ARGV[1], ARGV[2]

if redis.call('EXISTS', head) == 0 then
  redis.call('HSET', head, 'closes', closes, 'at', 0, 'length', 0, 'sum', string.rep('\0', 8))
  redis.call('UNLINK', entries) -- left behind if Redis evicted an earlier head
  if expires ~= '' then
    redis.call('PEXPIREAT', head, expires)
  end
end
return 0
