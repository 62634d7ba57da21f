-- Writes a record that is at the expected version. Returns its new version, or a refusal.
-- KEYS: record, this write's receipt
-- ARGV: expected version, value, time to live in ms ('' for ever), receipt's time to live in ms
local record, receipt = KEYS[1], KEYS[2]
local expected, value, ttl, receipt_ttl = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]

local earlier = redis.call('GET', receipt)
if earlier then
  return tonumber(earlier)
end
local current = tonumber(redis.call('HGET', record, 'version') or 0)
if current ~= expected then
  return redis.error_reply('CONFLICT version')
end

-- Keeping up with the clock makes versions grow across a deletion, which leaves no trace.
local time = redis.call('TIME')
local version = string.format('%d', math.max(current + 1, time[1] * 1000000 + time[2]))
redis.call('HSET', record, 'version', version, 'value', value)
if ttl == '' then
  redis.call('PERSIST', record)
else
  redis.call('PEXPIRE', record, ttl)
end
redis.call('SET', receipt, version, 'PX', receipt_ttl)
return tonumber(version)
