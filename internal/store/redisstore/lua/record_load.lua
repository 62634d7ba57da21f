-- Replaces a record with a dumped one. Returns 0.
-- KEYS: record
-- ARGV: version, value, expiry in Unix ms ('' for never)
redis.call('HSET', KEYS[1], 'version', ARGV[1], 'value', ARGV[2])
if ARGV[3] == '' then
  redis.call('PERSIST', KEYS[1])
else
  redis.call('PEXPIREAT', KEYS[1], ARGV[3])
end
return 0
