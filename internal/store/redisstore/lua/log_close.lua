-- Closes a log for good and prompts its followers with an empty notice. Returns 0, or a refusal.
-- KEYS: head
-- ARGV: the caller's reading of the clock in Unix ms, PUBLISH or SPUBLISH, channel
local head = KEYS[1]
local floor, publish, channel = tonumber(ARGV[1]), ARGV[2], ARGV[3]

local closes, closed, last_at = unpack(redis.call('HMGET', head, 'closes', 'closed', 'at'))
if not closes then
  return redis.error_reply('NOTFOUND log')
end
if not closed then
  local now = math.max(clock(floor), tonumber(last_at))
  redis.call('HSET', head, 'closed', 1, 'closes', string.format('%d', math.min(tonumber(closes), now)))
end
redis.call(publish, channel, '')
return 0
