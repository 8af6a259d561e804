package scaffold

import (
	"slices"

	yaml "go.yaml.in/yaml/v3"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/phaseline/phaseline/internal/generator/children"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
	"github.com/phaseline/phaseline/internal/kube/manifest"
)

// workload is one config, and what becomes of it.
type workload struct {
	config
	identity
	// isGo is set for a kind that is written in Go. Flags then stand for its config.
	isGo bool
	// valid is set if the identity is one that Kubernetes takes.
	valid bool
	// collection is nil unless this is a component.
	collection *workload
	// needs are the kinds that the config's dependencies name.
	needs []identity

	manifests []*marker.File
	// helm is nil unless the config has a chart that could be read.
	helm     *helmChart
	children *children.Manifests
	fields   marker.Fields
	spec     *member
	crd      *apiextensionsv1.CustomResourceDefinition
	rules    []rbacv1.PolicyRule
}

// config is a workload config as it is written.
type config struct {
	name, role                              word
	domain, group, version, kind, plural    word
	clusterScoped                           bool
	resources, componentFiles, dependencies []word
	chart                                   *chartConfig
	publishing
}

// word is a string of a config with its position. Its text is empty if the config lacks it.
type word struct {
	text string
	at   diagnostic.Position
}

func (c *config) is(role marker.Role) bool { return c.role.text == string(role) }

var (
	roles  = []string{string(marker.Standalone), string(marker.Collection), string(marker.Component)}
	keysOf = map[marker.Role][]string{
		marker.Standalone: {"api", "resources", "chart", "dependencies", "companionCliRootcmd"},
		marker.Collection: {"api", "resources", "componentFiles", "companionCliRootcmd", "companionCliSubcmd"},
		marker.Component:  {"api", "resources", "chart", "dependencies", "companionCliSubcmd"},
	}
	specKeys = []string{
		"api", "resources", "chart", "componentFiles", "dependencies", "companionCliRootcmd", "companionCliSubcmd",
	}
)

// parseConfig returns nil for a file that holds no config at all.
func parseConfig(name string, content []byte, problems *diagnostic.List) *config {
	source := manifest.ReadSource(name, content, problems)
	if source == nil {
		return nil
	}
	at := diagnostic.Position{File: name, Line: 1}
	documents := slices.DeleteFunc(source.Documents, func(d *yaml.Node) bool { return manifest.IsNull(d.Content[0]) })
	if len(documents) == 0 || documents[0].Content[0].Kind != yaml.MappingNode {
		problems.Errorf(at, "a workload config is a map with the keys name, kind and spec; see phaseline new config")
		return nil
	}
	if len(documents) > 1 {
		problems.Errorf(at.At(documents[1].Line),
			"a workload config is one YAML document; put this one into a file of its own")
	}

	top := setting{node: documents[0].Content[0], at: at.At(documents[0].Content[0].Line), problems: problems}
	top.allow("name", "kind", "spec")
	c := &config{name: top.key("name").required(), role: top.key("kind").required()}
	if c.role.text != "" && !slices.Contains(roles, c.role.text) {
		problems.Errorf(c.role.at, "unknown kind %q; %s", c.role.text, diagnostic.Suggest(c.role.text, roles))
	}
	c.readSpec(top.key("spec"))
	return c
}

func (c *config) readSpec(spec setting) {
	spec.allow(slices.Concat(specKeys, publishingKeys)...)
	c.readPublishing(spec)
	allowed, isKnownRole := keysOf[marker.Role(c.role.text)]
	for _, key := range specKeys {
		if isKnownRole && spec.key(key).isSet() && !slices.Contains(allowed, key) {
			spec.problems.Errorf(spec.key(key).at, "key spec.%s is not allowed in a %s", key, c.role.text)
		}
	}

	api := spec.key("api")
	api.allow("domain", "group", "version", "kind", "plural", "clusterScoped", "shortNames", "categories",
		"description")
	if c.is(marker.Standalone) || c.is(marker.Collection) {
		c.domain = api.key("domain").required()
	}
	c.group = api.key("group").required()
	c.version = api.key("version").required()
	c.kind = api.key("kind").required()
	c.plural = api.key("plural").word()
	c.clusterScoped = api.key("clusterScoped").flag()
	c.resources = spec.key("resources").words()
	c.chart = readChartConfig(spec.key("chart"))
	c.componentFiles = spec.key("componentFiles").words()
	c.dependencies = spec.key("dependencies").words()

	spec.key("companionCliRootcmd").allow("name", "description")
	spec.key("companionCliSubcmd").allow("name", "description")
}
