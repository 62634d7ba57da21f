-- Adds, moves or removes a member, unless a later version has been applied. Returns 0.
-- KEYS: order, members
-- ARGV: member, its new row, score ('' to remove it)
--
-- A row is a version and a tie of 19 digits each, then what only Go reads; a removed
-- member's is its version alone. Digits compare exactly, which Lua's numbers do not.
-- In the order, a member's name follows its tie, because Redis sorts equal scores by name.
local order, members = KEYS[1], KEYS[2]
local member, row, score = ARGV[1], ARGV[2], ARGV[3]

local function version(r) return string.sub(r, 1, 19) end
local function name(r) return #r > 19 and string.sub(r, 20, 38) .. member end

local old = redis.call('HGET', members, member) or string.rep('0', 19)
if version(row) < version(old) then
  return 0
end

if score == '' and tonumber(row) == 0 then
  redis.call('HDEL', members, member)
else
  redis.call('HSET', members, member, row)
end
if name(old) and name(old) ~= name(row) then
  redis.call('ZREM', order, name(old))
end
if score ~= '' then
  redis.call('ZADD', order, score, name(row))
  -- An order that was empty for a moment has lost its expiry.
  local expires = redis.call('PEXPIRETIME', members)
  if expires > 0 then
    redis.call('PEXPIREAT', order, string.format('%d', expires), 'NX')
  end
end
return 0
