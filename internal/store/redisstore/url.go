package redisstore

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

type topology int

const (
	standalone topology = iota
	sentinel
	cluster
)

type scheme struct {
	topology topology
	tls      bool
	port     string // the default, and empty for a Unix socket
}

var schemes = map[string]scheme{
	"redis":           {standalone, false, "6379"},
	"rediss":          {standalone, true, "6379"},
	"unix":            {standalone, false, ""},
	"redis+sentinel":  {sentinel, false, "26379"},
	"rediss+sentinel": {sentinel, true, "26379"},
	"redis+cluster":   {cluster, false, "6379"},
	"rediss+cluster":  {cluster, true, "6379"},
}

// target is a parsed URL.
type target struct {
	scheme
	schemeName string
	options    redis.UniversalOptions
}

// parseURL reads the forms listed in docs/operators/storage.md. It does not use url.Parse,
// which takes no list of hosts and quotes its input in errors: in a URL that is
// wrong, any part may be a piece of the password.
func parseURL(raw string) (*target, error) {
	name, rest, _ := strings.Cut(strings.TrimSpace(raw), "://")
	t := &target{schemeName: strings.ToLower(name)}
	var known bool
	t.scheme, known = schemes[t.schemeName]
	if !known {
		return nil, errors.New("it must begin redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://, as in redis://localhost:6379")
	}
	rest, query, _ := strings.Cut(rest, "?")
	hosts, path, _ := strings.Cut(rest, "/")
	if strings.Contains(path+query, "@") || strings.Contains(raw, "#") {
		return nil, errEscaping
	}
	if at := strings.LastIndex(hosts, "@"); at >= 0 {
		if err := t.setLogin(hosts[:at]); err != nil {
			return nil, err
		}
		hosts = hosts[at+1:]
	}
	path, err := url.PathUnescape(path)
	if err != nil {
		return nil, errEscaping
	}
	if t.isSocket() {
		err = t.setSocket(hosts, path)
	} else if err = t.setHosts(hosts); err == nil {
		err = t.setPath(path)
	}
	if err != nil {
		return nil, err
	}
	if err := t.setOptions(query); err != nil {
		return nil, err
	}
	return t, nil
}

var errEscaping = errors.New("write @ / ? # and % in a password as %40 %2F %3F %23 and %25")

func (t *target) isSocket() bool { return t.port == "" }

func (t *target) setLogin(login string) error {
	user, password, ok := strings.Cut(login, ":")
	if !ok {
		user, password = "", login // as redis-cli reads it
	}
	var userErr, passwordErr error
	t.options.Username, userErr = url.PathUnescape(user)
	t.options.Password, passwordErr = url.PathUnescape(password)
	if userErr != nil || passwordErr != nil {
		return errEscaping
	}
	return nil
}

func (t *target) setSocket(hosts, path string) error {
	if hosts != "" || path == "" {
		return errors.New("a socket needs its full path, as in unix:///run/redis/redis.sock")
	}
	t.options.Addrs = []string{"/" + path}
	return nil
}

func (t *target) setHosts(hosts string) error {
	for address := range strings.SplitSeq(hosts, ",") {
		host, port, err := net.SplitHostPort(address)
		if err != nil {
			host, port, err = net.SplitHostPort(address + ":" + t.port)
		}
		if n, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil || n == 0 || host == "" {
			return errors.New("an address must be HOST or HOST:PORT")
		}
		t.options.Addrs = append(t.options.Addrs, net.JoinHostPort(host, port))
	}
	if t.topology == standalone && len(t.options.Addrs) > 1 {
		return errors.New("several addresses need redis+sentinel:// or redis+cluster://")
	}
	return nil
}

func (t *target) setPath(path string) error {
	if t.topology == sentinel {
		t.options.MasterName, path, _ = strings.Cut(path, "/")
		if t.options.MasterName == "" {
			return errors.New("the primary's name must follow the Sentinels, as in redis+sentinel://HOST:PORT/NAME")
		}
	}
	return t.setDatabase(path)
}

func (t *target) setDatabase(number string) error {
	if number == "" {
		return nil
	}
	db, err := strconv.Atoi(number)
	switch {
	case err != nil || db < 0:
		return errors.New("the database must be a number, as in redis://localhost:6379/0")
	case db != 0 && t.topology == cluster:
		return errors.New("a cluster has only database 0")
	}
	t.options.DB = db
	return nil
}

func (t *target) setOptions(query string) error {
	// A plus sign in a password or a path is not a space.
	values, err := url.ParseQuery(strings.ReplaceAll(query, "+", "%2B"))
	if err != nil {
		return errEscaping
	}
	take := func(name string) string {
		defer values.Del(name)
		return values.Get(name)
	}
	if err := t.setDatabase(take("db")); err != nil {
		return err
	}
	if t.topology == sentinel {
		t.options.SentinelUsername, t.options.SentinelPassword = take("sentinel_username"), take("sentinel_password")
	}
	if t.tls {
		if t.options.TLSConfig, err = loadTLS(take("ca"), take("cert"), take("key")); err != nil {
			return err
		}
		t.options.TLSConfig.ServerName = take("server_name")
		if t.options.TLSConfig.InsecureSkipVerify, err = strconv.ParseBool(cmp.Or(take("skip_verify"), "false")); err != nil {
			return errors.New("option skip_verify is true or false")
		}
	}
	if len(values) > 0 {
		return errors.New("the options are db; ca, cert, key, server_name and skip_verify with TLS; and sentinel_username and sentinel_password with Sentinel")
	}
	return nil
}

// loadTLS reads the files that the options name. With no ServerName, each server is
// checked against its own address.
func loadTLS(caFile, certFile, keyFile string) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if caFile != "" {
		pem, err := os.ReadFile(filepath.Clean(caFile))
		if err != nil {
			return nil, fmt.Errorf("option ca: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("option ca: %s holds no PEM certificate", caFile)
		}
	}
	if certFile != "" || keyFile != "" {
		cert, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return nil, fmt.Errorf("options cert and key: %w", err)
		}
		config.Certificates = []tls.Certificate{cert}
	}
	return config, nil
}

// String returns the URL without its login and options.
func (t *target) String() string {
	s := t.schemeName + "://" + strings.Join(t.options.Addrs, ",")
	if t.topology == sentinel {
		s += "/" + t.options.MasterName
	}
	switch {
	case t.options.DB == 0:
		return s
	case t.isSocket():
		return s + "?db=" + strconv.Itoa(t.options.DB)
	default:
		return s + "/" + strconv.Itoa(t.options.DB)
	}
}
