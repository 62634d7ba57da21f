-- Returns a log's length, closing time, whether it is closed and sum, then a page of its
-- entries from an offset on; or a refusal.
-- KEYS: head, entries
-- ARGV: the caller's reading of the clock in Unix ms, offset, most entries
local head, entries = KEYS[1], KEYS[2]
local floor, from, limit = tonumber(ARGV[1]), ARGV[2], ARGV[3]

local closes, closed, length, sum = unpack(redis.call('HMGET', head, 'closes', 'closed', 'length', 'sum'))
if not closes then
  return redis.error_reply('NOTFOUND log')
end
if redis.call('LLEN', entries) ~= tonumber(length) then
  -- Redis has evicted the entries. A head with none can never be read or finished, so it goes too.
  redis.call('UNLINK', head, entries)
  return redis.error_reply('NOTFOUND log')
end
if not closed and clock(floor) >= tonumber(closes) then
  -- The mark keeps the log closed if the clock steps back. A full Redis still answers.
  closed = true
  redis.pcall('HSET', head, 'closed', 1)
end
local reply = redis.call('LRANGE', entries, from, string.format('%d', from + limit - 1))
table.insert(reply, 1, struct.pack('>I4i8Bc8', length, closes, closed and 1 or 0, sum))
return reply
