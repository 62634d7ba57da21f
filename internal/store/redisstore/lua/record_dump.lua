-- Returns a record's expiry in Unix ms (-1 for never), version and value; or a refusal.
-- KEYS: record
-- ARGV: none
local version, value = unpack(redis.call('HMGET', KEYS[1], 'version', 'value'))
if not version then
  return redis.error_reply('NOTFOUND record')
end
return { string.format('%d', redis.call('PEXPIRETIME', KEYS[1])), version, value }
