package server

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// TokenVariable names the environment variable that holds the token. A flag would show in the list of processes.
const TokenVariable = "MOTJUSTE_TOKEN"

const shortestToken = 16

// Listen opens an address: a port alone, which is on the loopback interface, or a host and a port.
// Any address but the loopback's needs a token. Where there is a token, every request must carry it.
func Listen(address, token string) (listener net.Listener, isLocal bool, err error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, false, err
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	switch isLocal = isLoopback(host); {
	case !isLocal && token == "":
		return nil, false, fmt.Errorf("other computers could read the memory at %s: put a secret in %s, or give a port alone", address, TokenVariable)
	case token != "" && len(token) < shortestToken:
		return nil, false, fmt.Errorf("%s is too easy to guess: it needs %d characters or more", TokenVariable, shortestToken)
	}
	listener, err = net.Listen("tcp", net.JoinHostPort(host, port))
	return listener, isLocal, err
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// guardHTTP turns away the requests that must not see the memory.
func guardHTTP(token string, next http.Handler) http.Handler {
	want := sha256.Sum256([]byte(token))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Type", "application/json")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		// Weblate can send a secret only as the password in its address.
		_, password, _ := r.BasicAuth()
		got := sha256.Sum256([]byte(cmp.Or(password, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))))
		site := r.Header.Get("Sec-Fetch-Site")
		switch {
		case r.Header.Get("Origin") != "" || site != "" && site != "none":
			reply(w, nil, refuse(http.StatusForbidden, "web pages may not use this server"))
		case token == "" && !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			// A page could have its own name resolve to this computer, and so be of our origin.
			reply(w, nil, refuse(http.StatusForbidden, "without a token, this server answers only as localhost"))
		case token != "" && subtle.ConstantTimeCompare(got[:], want[:]) != 1:
			header.Set("WWW-Authenticate", `Basic realm="motjuste"`)
			reply(w, nil, refuse(http.StatusUnauthorized, "send the token as a bearer token or as the password"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}
