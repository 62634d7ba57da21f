-- Returns the time in Unix ms, given the caller's reading of it. TIME can step either way,
-- and differs between shards, so it counts only within a call's time limit after that reading.
local function clock(floor)
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  return now >= floor and now <= floor + 2000 and now or floor
end

