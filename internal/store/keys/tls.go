package keys

import "github.com/impatience-race/impatience/internal/store"

// Records of a site that gets its own certificate.
var (
	// TLSFiles is followed by "files". That one record has the certificates, the accounts
	// with authorities, the private keys of both, and any challenge under way.
	TLSFiles = define(store.Format{Prefix: "tls/", Version: 1})
	// TLSLock is followed by a lock's name, and exists while a node holds it.
	TLSLock = define(store.Format{Prefix: "tls-lock/", Version: 1})
)
