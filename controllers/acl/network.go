package acl

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
)

// mappedBits is the length of ::ffff:0:0/96, which holds IPv4.
const mappedBits = 96

// parseNetwork reads an address or a CIDR into the form that the API server and every network plugin read alike.
func parseNetwork(text string) (netip.Prefix, error) {
	network, err := netip.ParsePrefix(text)
	if address, ok := parseAddress(text); ok {
		network, err = address.Prefix(address.BitLen())
	}
	if network.Addr().Is4In6() {
		network = netip.PrefixFrom(network.Addr().Unmap(), network.Bits()-mappedBits)
	}
	if err != nil || !network.IsValid() {
		return netip.Prefix{}, fmt.Errorf("%q is no IP address or CIDR", text)
	}
	return network.Masked(), nil
}

func isNetwork(text string) bool {
	_, err := parseNetwork(text)
	return err == nil
}

func parseAddress(text string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(text)
	return address.Unmap(), err == nil && address.Zone() == ""
}

// endpointParts finds the scheme, and what stands between that and any path.
var endpointParts = regexp.MustCompile(`^(?:([^/?#]*:)?//)?([^/?#]*)`)

// parseEndpoint reads a host, host:port or a URL, whatever its path.
func parseEndpoint(text string) (*url.URL, error) {
	parts := endpointParts.FindStringSubmatch(text)
	scheme, authority := parts[1], parts[2]
	if address, ok := parseAddress(authority); ok && strings.Contains(authority, ":") {
		authority = "[" + netip.AddrFrom16(address.As16()).String() + "]"
	}
	endpoint, err := url.Parse(scheme + "//" + authority)
	if err != nil {
		// The text may be a URL with a password.
		return nil, errNoEndpoint
	}
	return endpoint, nil
}

var errNoEndpoint = errors.New("the address is no host, host:port or URL")
