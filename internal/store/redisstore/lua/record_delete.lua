-- Deletes a record that is at the expected version. Returns 0, or a refusal.
-- KEYS: record, this write's receipt
-- ARGV: expected version, receipt's time to live in ms
local record, receipt = KEYS[1], KEYS[2]
local expected, receipt_ttl = ARGV[1], ARGV[2]

local current = redis.call('HGET', record, 'version')
if not current or redis.call('EXISTS', receipt) == 1 then
  return 0
end
if current ~= expected then
  return redis.error_reply('CONFLICT version')
end
redis.call('DEL', record)
redis.call('SET', receipt, 0, 'PX', receipt_ttl)
return 0
