-- Publishes a notice.
-- KEYS: the channel, named as a key so that on a cluster one shard sends all its notices, in order
-- ARGV: PUBLISH or SPUBLISH, notice
return redis.call(ARGV[1], KEYS[1], ARGV[2])
