-- Returns a ranking's size, then the name and row of each member in a range.
-- KEYS: order, members
-- ARGV: what follows the key in a ZRANGE
local order, members = KEYS[1], KEYS[2]

local reply = { string.format('%d', redis.call('ZCARD', order)) }
for _, name in ipairs(redis.call('ZRANGE', order, unpack(ARGV))) do
  local member = string.sub(name, 20)
  table.insert(reply, member)
  table.insert(reply, redis.call('HGET', members, member) or '')
end
return reply
