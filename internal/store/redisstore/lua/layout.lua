-- Returns the layout version that the data is in, claiming an empty Redis for ours.
-- KEYS: layout
-- ARGV: our layout version
local found = redis.call('GET', KEYS[1])
if not found then
  redis.call('SET', KEYS[1], ARGV[1])
end
return tonumber(found or ARGV[1])
