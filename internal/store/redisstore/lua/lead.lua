-- Returns how far the nodes' time is ahead of Redis's, in ms, after setting that if asked to.
-- KEYS: lead
-- ARGV: none; or the lead, and its time to live in ms
if ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
end
return tonumber(redis.call('GET', KEYS[1]) or 0)
