-- Returns the rank, name and row of each of some members that is in a ranking.
-- KEYS: order, members
-- ARGV: the members
local order, members = KEYS[1], KEYS[2]

local reply = {}
for _, member in ipairs(ARGV) do
  local row = redis.call('HGET', members, member)
  local rank = row and #row > 19 and redis.call('ZRANK', order, string.sub(row, 20, 38) .. member)
  if rank then
    table.insert(reply, string.format('%d', rank))
    table.insert(reply, member)
    table.insert(reply, row)
  end
end
return reply
