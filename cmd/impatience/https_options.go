package main

import (
	"flag"
)

// httpsOptions say whether and how the server speaks HTTPS itself.
type httpsOptions struct {
	certFile, keyFile string
}

func (h *httpsOptions) addFlags(flags *flag.FlagSet) {
	flags.StringVar(&h.certFile, "tls-cert", "", "serve HTTPS with the certificate chain in the PEM `FILE`, reloaded when it changes")
	flags.StringVar(&h.keyFile, "tls-key", "", "the certificate's private key is in the PEM `FILE`")
}

func (h httpsOptions) enabled() bool { return h.certFile != "" }

func (h httpsOptions) scheme() string {
	if h.enabled() {
		return "https"
	}
	return "http"
}

// checkHTTPS refuses flags that contradict each other.
func (o *options) checkHTTPS() error {
	if (o.https.certFile == "") != (o.https.keyFile == "") {
		return usageErrorf("--tls-cert and --tls-key go together; if one file holds both, give it to each")
	}
	return nil
}
