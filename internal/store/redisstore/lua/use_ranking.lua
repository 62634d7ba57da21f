-- Mends a ranking of which Redis has evicted one key. The members are the truth: without
-- them the order goes too, and with them it is made again.
-- KEYS: order, members
if redis.call('EXISTS', KEYS[1], KEYS[2]) == 1 then
  local rows = redis.call('HGETALL', KEYS[2])
  if #rows == 0 then
    redis.call('UNLINK', KEYS[1])
  end
  local expires = redis.call('PEXPIRETIME', KEYS[2])
  for i = 1, #rows, 2 do
    local member, row = rows[i], rows[i + 1]
    if #row > 19 then
      redis.call('ZADD', KEYS[1], string.match(row, '^%-?%d+', 39), string.sub(row, 20, 38) .. member)
      if expires > 0 then
        redis.call('PEXPIREAT', KEYS[1], string.format('%d', expires), 'NX')
      end
    end
  end
end

