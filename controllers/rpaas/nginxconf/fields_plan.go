package nginxconf

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
)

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

func (c *checker) size(name string, size *resource.Quantity) {
	const exbibyte = 1 << 60
	if size != nil && (size.Sign() < 0 || size.CmpInt64(exbibyte) > 0) {
		c.refuse(planField+name, "it is not between 0 and 1Ei")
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
	c.size("cacheSize", config.CacheSize)
	c.size("cacheZoneSize", config.CacheZoneSize)
	const minZoneSize = 8 << 10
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
