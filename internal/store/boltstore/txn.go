package boltstore

import bolt "go.etcd.io/bbolt"

// txn is a transaction at one instant of the store's clock. Changes go through
// its methods, which count them, so that the writer knows whether a group needs
// a commit and whether a failed operation left anything behind.
type txn struct {
	store *Store
	now   int64

	meta, records, logs, rankings, expiry *bolt.Bucket

	changes int
	effects []func() // on memory, run in order once the transaction is synced
}

func (s *Store) begin(btx *bolt.Tx) *txn {
	tx := newTxn(btx, s.Now().UnixMilli())
	tx.store = s
	return tx
}

// newTxn returns a txn that belongs to no Store, and so can only read.
func newTxn(btx *bolt.Tx, now int64) *txn {
	return &txn{
		now:      now,
		meta:     btx.Bucket(metaBucket),
		records:  btx.Bucket(recordsBucket),
		logs:     btx.Bucket(logsBucket),
		rankings: btx.Bucket(rankingsBucket),
		expiry:   btx.Bucket(expiryBucket),
	}
}

func (tx *txn) put(b *bolt.Bucket, key, value []byte) error {
	tx.changes++
	return b.Put(key, value)
}

func (tx *txn) delete(b *bolt.Bucket, key []byte) error {
	tx.changes++
	return b.Delete(key)
}

func (tx *txn) createBucket(parent *bolt.Bucket, name string) (*bolt.Bucket, error) {
	tx.changes++
	return parent.CreateBucket([]byte(name))
}

func (tx *txn) deleteBucket(parent *bolt.Bucket, name string) error {
	tx.changes++
	return parent.DeleteBucket([]byte(name))
}

func (tx *txn) onceSynced(effect func()) { tx.effects = append(tx.effects, effect) }

func (tx *txn) saveClock() error { return tx.put(tx.meta, clockKey, pack(tx.now, nil)) }
