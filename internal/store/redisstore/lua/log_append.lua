-- Stamps, stores and announces an entry. Returns the entry, or a refusal.
-- KEYS: head, entries
-- ARGV: the caller's reading of the clock in Unix ms, PUBLISH or SPUBLISH, channel, the caller's marker
--       ('' to publish whoever listens), lane, seq, data, close within ms (0 for no change)
local head, entries = KEYS[1], KEYS[2]
local floor, publish, channel, marker = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]
local lane, seq, data, within = ARGV[5], tonumber(ARGV[6]), ARGV[7], tonumber(ARGV[8])

-- An entry is its 8-byte sum, BODY and its data. BODY is the previous sum, offset, seq,
-- offset of the lane's previous entry, stamp, closing time and lane. entry.go reads it.
local BODY = '>c8I4I4I4i8i8s'
-- A lane's field in the head is the seq and offset of its last entry.
local LANE = '>I4I4'

local lane_field = 'lane:' .. lane
local closes, closed, last_at, length, sum, lane_end =
  unpack(redis.call('HMGET', head, 'closes', 'closed', 'at', 'length', 'sum', lane_field))
if not closes then
  return redis.error_reply('NOTFOUND log')
end
closes, length = tonumber(closes), tonumber(length)
local last_seq, last_offset = 0, 0
if lane_end then
  last_seq, last_offset = struct.unpack(LANE, lane_end)
end

-- A repeat is nearly always of the lane's last entry, so walking back beats keeping an index.
if seq >= 1 and seq <= last_seq then
  local entry, data_start
  local offset = last_offset
  for _ = seq, last_seq do
    entry = redis.call('LINDEX', entries, offset)
    local fields = { struct.unpack(BODY, entry, 9) }
    offset, data_start = fields[4], fields[8]
  end
  if string.sub(entry, data_start) ~= data then
    return redis.error_reply('CONFLICT data')
  end
  return entry
end

local now = math.max(clock(floor), tonumber(last_at))
if closed or now >= closes then
  redis.pcall('HSETNX', head, 'closed', 1) -- a full Redis still answers
  return redis.error_reply('CLOSED log')
end
if seq ~= last_seq + 1 then
  return redis.error_reply('CONFLICT seq')
end

if within > 0 then
  closes = math.min(closes, now + within)
end
local body = struct.pack(BODY, sum, length, seq, last_offset, now, closes, lane) .. data
local hash = redis.sha1hex(body)
sum = struct.pack('>I4I4', tonumber(string.sub(hash, 1, 8), 16), tonumber(string.sub(hash, 9, 16), 16))
local entry = sum .. body

redis.call('RPUSH', entries, entry)
redis.call('HSET', head, 'closes', string.format('%d', closes), 'at', string.format('%d', now),
  'length', string.format('%d', length + 1), 'sum', sum, lane_field, struct.pack(LANE, seq, length))
if length == 0 then
  local expires = redis.call('PEXPIRETIME', head)
  if expires > 0 then
    redis.call('PEXPIREAT', entries, string.format('%d', expires))
  end
end

-- The caller has the entry from the reply. It subscribes to the channel and its marker in
-- one command, so equal counts mean that nobody else listens.
if marker ~= '' then
  local counts = redis.pcall('PUBSUB', publish == 'SPUBLISH' and 'SHARDNUMSUB' or 'NUMSUB', channel, marker)
  if not counts.err and counts[2] == counts[4] then
    return entry
  end
end
redis.call(publish, channel, entry)
return entry
