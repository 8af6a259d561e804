package chart

import (
	"cmp"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	baseversion "k8s.io/component-base/version"

	"github.com/phaseline/phaseline/internal/template/catalog"
)

// CapabilitiesOf returns what a chart sees of a server, with further APIs. Without a version, the server is what
// helm template assumes: the Kubernetes that the program is built with, and the groups of that.
func CapabilitiesOf(server *catalog.Server, more ...string) (*common.Capabilities, error) {
	capabilities := common.DefaultCapabilities.Copy()
	builtIn, version := []string(capabilities.APIVersions), "v"+baseversion.DefaultKubeBinaryVersion+".0"
	if server.Version != nil {
		builtIn, version = nil, server.Version.GitVersion
	}
	capabilities.APIVersions = slices.Concat(builtIn, server.APIs, more)
	parsed, err := common.ParseKubeVersion(version)
	if err != nil {
		return nil, err
	}
	if server.Version != nil {
		// Some providers add a plus, which charts expect.
		parsed.Minor = cmp.Or(strings.TrimSpace(server.Version.Minor), parsed.Minor)
	}
	capabilities.KubeVersion = *parsed
	return capabilities, nil
}
