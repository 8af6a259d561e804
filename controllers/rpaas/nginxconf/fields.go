package nginxconf

import (
	"cmp"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
)

const (
	// maxWord keeps a word, and the names made of it, within the buffer that nginx reads a config through.
	maxWord = 1000
	// minZoneSize is nginx's own.
	minZoneSize = 8 << 10
)

// form is what a field may hold.
type form struct {
	what  string
	holds func(string) bool
}

func pattern(what, expression string) form {
	return form{what, regexp.MustCompile(`^(?:` + expression + `)$`).MatchString}
}

const (
	labels    = `[\w-]+(?:\.[\w-]+)*`
	character = `[^\x00-\x20\x7f;{}"'#\\$]`
)

var (
	aWord       = pattern("a word without blanks, quotes or any of ;{}#$\\", character+`+`)
	aUser       = pattern("a user, or a user and a group", character+`+(?: +`+character+`+)?`)
	aTime       = pattern("a time such as 30s or 1h30m", `(?:\d+(?:ms|[smhdwMy])?)+`)
	aHeader     = pattern("the name of a header", `[\w-]+`)
	anEscape    = pattern("default, json or none", `default|json|none`)
	aTag        = pattern("up to 32 letters, digits and underscores", `\w{1,32}`)
	aFacility   = pattern("a facility of syslog", `kern|user|mail|daemon|auth|intern|lpr|news|uucp|clock|authpriv|ftp|ntp|audit|alert|cron|local[0-7]`)
	aServerName = pattern("a host name, a wildcard or a ~pattern", `(?:\*?\.)?`+labels+`\.?|`+labels+`\.\*|~[^\x00-\x20\x7f;{}"'#]*[^\x00-\x20\x7f;{}"'#\\]`)
	anAddress   = form{"a host or an address, with or without a port", isAddress}
	aPath       = form{"a path, with or without a modifier such as = or ~", func(text string) bool { _, ok := matchOfPath(text); return ok }}
	someWords   = form{"nothing but arguments to a directive", func(text string) bool { words, ok := arguments(text); return ok && len(words) > 0 }}

	address = regexp.MustCompile(`^(?:unix:/[\w./-]+|(?:` + labels + `\.?|\[([[:xdigit:]:.]+)\])(?::(\d{1,5}))?)$`)
)

func isAddress(text string) bool {
	parts := address.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	ip, _ := netip.ParseAddr(parts[1])
	port, _ := strconv.Atoi(parts[2])
	return (parts[1] == "" || ip.Is6()) && (parts[2] == "" || port > 0 && port <= math.MaxUint16)
}

func matchOfPath(path string) (match, bool) {
	words, ok := arguments(path)
	m, isMatch := matchOf(words)
	return m, ok && isMatch && m.pattern != "" && !strings.ContainsFunc(path, func(r rune) bool { return r < ' ' && r != '\t' })
}

// checker keeps the first fault.
type checker struct{ err error }

func (c *checker) refuse(field, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %s", field, fmt.Sprintf(format, args...))
	}
}

func (c *checker) required(field, value string, f form) {
	if len(value) > maxWord {
		c.refuse(field, "it is over the limit of %d bytes", maxWord)
	} else if !f.holds(value) {
		c.refuse(field, "%q is not %s", value, f.what)
	}
}

func (c *checker) optional(field, value string, f form) {
	if value != "" {
		c.required(field, value, f)
	}
}

// checkFields refuses the values that would not stay values in a config. A plan's template gives the plan's
// settings and the routes a meaning of its own, so what only the built-in config needs is not asked of it.
func checkFields(spec *v1alpha1.RpaasInstanceSpec, config *v1alpha1.NginxConfig, isBuiltIn bool) error {
	c := &checker{}
	c.routes(spec)
	if isBuiltIn {
		c.locations(spec.Locations)
		c.settings(config)
		c.log(config)
		if ptr.Deref(config.CacheEnabled, false) {
			c.cache(config)
		}
	}
	return c.err
}

func (c *checker) routes(spec *v1alpha1.RpaasInstanceSpec) {
	for i, bind := range spec.Binds {
		c.optional(fmt.Sprintf("spec.binds[%d].name", i), bind.Name, aWord)
		c.required(fmt.Sprintf("spec.binds[%d].host", i), bind.Host, anAddress)
	}
	for i, location := range spec.Locations {
		c.required(fmt.Sprintf("spec.locations[%d].path", i), location.Path, aPath)
		c.optional(fmt.Sprintf("spec.locations[%d].serverName", i), location.ServerName, aServerName)
		c.optional(fmt.Sprintf("spec.locations[%d].destination", i), location.Destination, anAddress)
	}
	for i, block := range spec.ServerBlocks {
		c.optional(fmt.Sprintf("spec.serverBlocks[%d].serverName", i), block.ServerName, aServerName)
	}
	c.err = cmp.Or(c.err, CheckTLS(spec.TLS))
}

func (c *checker) locations(locations []v1alpha1.Location) {
	type place struct{ server, identity string }
	first := map[place]int{}
	for i, location := range locations {
		m, _ := matchOfPath(location.Path)
		at := place{location.ServerName, m.identity()}
		earlier, repeated := first[at]
		switch {
		case !m.isStatic() && location.Destination != "":
			c.refuse(fmt.Sprintf("spec.locations[%d].destination", i), "it cannot stand under the regex or named path %q; use content", location.Path)
		case m.isStatic() && repeated:
			c.refuse(fmt.Sprintf("spec.locations[%d].path", i), "duplicate location %q: its server has it from spec.locations[%d]", location.Path, earlier)
		case m == match{"=", HealthcheckPath}:
			c.refuse(fmt.Sprintf("spec.locations[%d].path", i), "duplicate location %q: it is the health check", location.Path)
		}
		first[at] = i
	}
}

// planField starts the name of a setting, which may come from the plan or from any planTemplate.
const planField = "the plan's config."

func (c *checker) settings(config *v1alpha1.NginxConfig) {
	c.optional(planField+"user", config.User, aUser)
	c.optional(planField+"httpListenOptions", config.HTTPListenOptions, someWords)
	c.optional(planField+"httpsListenOptions", config.HTTPSListenOptions, someWords)
	c.optional(planField+"vtsStatusHistogramBuckets", config.VTSStatusHistogramBuckets, someWords)
	c.optional(planField+"resolverTTL", config.ResolverTTL, aTime)
	for i, resolver := range config.ResolverAddresses {
		c.required(fmt.Sprintf("%sresolverAddresses[%d]", planField, i), resolver, someWords)
	}
	c.count("workerProcesses", config.WorkerProcesses)
	c.count("workerConnections", config.WorkerConnections)
	c.count("upstreamKeepalive", config.UpstreamKeepalive)
}

func (c *checker) count(name string, n int) {
	if n < 0 {
		c.refuse(planField+name, "it is negative")
	}
}

func (c *checker) log(config *v1alpha1.NginxConfig) {
	c.optional(planField+"logFormatName", config.LogFormatName, aWord)
	c.optional(planField+"logFormatEscape", config.LogFormatEscape, anEscape)
	if config.LogFormatName == "combined" {
		c.refuse(planField+"logFormatName", "nginx has a format of that name")
	}
	if config.LogFormat != "" && !someWords.holds(config.LogFormat) {
		c.refuse(planField+"logFormat", "it is not %s; it needs quotes of its own", someWords.what)
	}
	for i, header := range config.LogAdditionalHeaders {
		c.required(fmt.Sprintf("%slogAdditionalHeaders[%d]", planField, i), header, aHeader)
	}
	if slices.ContainsFunc(logFields(config), func(field string) bool { return len(quote(field)) > 4*maxWord }) {
		c.refuse(planField+"logAdditionalFields", "a field is over the limit of %d bytes", 4*maxWord)
	}
	if ptr.Deref(config.SyslogEnabled, false) {
		c.required(planField+"syslogServerAddress", config.SyslogServerAddress, anAddress)
		c.optional(planField+"syslogFacility", config.SyslogFacility, aFacility)
		c.optional(planField+"syslogTag", config.SyslogTag, aTag)
	}
}

func (c *checker) cache(config *v1alpha1.NginxConfig) {
	if config.CachePath == "" {
		c.refuse(planField+"cachePath", "cacheEnabled needs it")
	}
	c.required(planField+"cachePath", config.CachePath, aWord)
	c.optional(planField+"cacheInactive", config.CacheInactive, aTime)
	c.optional(planField+"cacheExtraArgs", config.CacheExtraArgs, someWords)
	c.optional(planField+"cacheZonePurgeName", config.CacheZonePurgeName, aWord)
	c.count("cacheLoaderFiles", config.CacheLoaderFiles)
	c.count("cacheSize", int(bytesOf(config.CacheSize)))
	if size := bytesOf(config.CacheZoneSize); size != 0 && size < minZoneSize {
		c.refuse(planField+"cacheZoneSize", "it is below nginx's minimum of %d bytes", minZoneSize)
	}
}

func bytesOf(size *resource.Quantity) int64 {
	if size == nil {
		return 0
	}
	return size.Value()
}

// CheckTLS refuses a list of certificates that cannot stand in a config.
func CheckTLS(certificates []nginxv1alpha1.NginxTLS) error {
	c := &checker{}
	for i, certificate := range certificates {
		c.required(fmt.Sprintf("spec.tls[%d].secretName", i), certificate.SecretName, aWord)
		c.err = cmp.Or(c.err, CheckHosts(fmt.Sprintf("spec.tls[%d].hosts", i), certificate.Hosts))
	}
	return c.err
}

// CheckHosts refuses a list of hosts of which one cannot be the name of a server.
func CheckHosts(field string, hosts []string) error {
	c := &checker{}
	for i, host := range hosts {
		c.required(fmt.Sprintf("%s[%d]", field, i), host, aServerName)
	}
	return c.err
}
