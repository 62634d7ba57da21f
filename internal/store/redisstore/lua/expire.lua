-- Sets when a log or ranking is deleted. Returns 0, or a refusal if the first key is missing.
-- KEYS: a log's head and entries, or a ranking's order and members
-- ARGV: expiry in Unix ms ('' for never)
if redis.call('EXISTS', KEYS[1]) == 0 then
  return redis.error_reply('NOTFOUND key')
end
for _, key in ipairs(KEYS) do
  if ARGV[1] == '' then
    redis.call('PERSIST', key)
  else
    redis.call('PEXPIREAT', key, ARGV[1])
  end
end
return 0
