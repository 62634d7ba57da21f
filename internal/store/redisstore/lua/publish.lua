-- Publishes a notice.
-- KEYS: the channel, named as a key so that on a cluster one shard sends all its notices, in order
-- ARGV: notice
return redis.call('PUBLISH', KEYS[1], ARGV[1])
