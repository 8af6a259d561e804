package rpaas_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
	"github.com/phaseline/phaseline/internal/kube/object"
)

func readCRD(t *testing.T, path string) *apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	crd := &apiextensionsv1.CustomResourceDefinition{}
	Must(t, object.Into(Read(t, path)[0], crd))
	return crd
}

// shortfalls returns the paths at which ours lacks a field of theirs, gives it another type, or requires more.
func shortfalls(path string, theirs, ours apiextensionsv1.JSONSchemaProps) (found []string) {
	if theirs.Type != ours.Type || slices.ContainsFunc(ours.Required, func(name string) bool {
		return !slices.Contains(theirs.Required, name)
	}) {
		return []string{path}
	}
	for name, property := range theirs.Properties {
		found = append(found, shortfalls(path+"."+name, property, ours.Properties[name])...)
	}
	if theirs.Items != nil {
		found = append(found, shortfalls(path, *theirs.Items.Schema, *ours.Items.Schema)...)
	}
	if theirs.AdditionalProperties != nil {
		found = append(found,
			shortfalls(path, *theirs.AdditionalProperties.Schema, *ours.AdditionalProperties.Schema)...)
	}
	return found
}

func TestTheCRDsHaveEveryFieldOfTheOriginals(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(Compat(t, "rpaas/crds"), "*.tsuru.io_*"))
	Must(t, err)
	Must(t, Same(5, len(files)))
	for _, file := range files {
		own, err := filepath.Glob(Path(t, "config/components/*/crds/"+filepath.Base(file)))
		Must(t, err)
		theirs, ours := readCRD(t, file).Spec, readCRD(t, own[0]).Spec
		Must(t, Same(theirs.Names, ours.Names))
		Must(t, Same(theirs.Versions[0].Subresources, ours.Versions[0].Subresources))
		for _, column := range theirs.Versions[0].AdditionalPrinterColumns {
			isKept := slices.Contains(ours.Versions[0].AdditionalPrinterColumns, column)
			Must(t, Expect(isKept, "%s lacks the column %+v", ours.Names.Kind, column))
		}
		found := shortfalls(theirs.Names.Kind, *theirs.Versions[0].Schema.OpenAPIV3Schema,
			*ours.Versions[0].Schema.OpenAPIV3Schema)
		// Kubernetes has withdrawn this one, which never had an effect.
		Must(t, Same(nil, slices.DeleteFunc(found, func(path string) bool {
			return strings.HasSuffix(path, ".volumeClaimTemplate.spec.resources.claims")
		})))
	}
}

func TestCertManagerAndKEDAAcceptWhatIsRendered(t *testing.T) {
	result := render(instance(`
		dynamicCertificates: {certManager: {name: a, issuer: ca, dnsNames: [a.test], ipAddresses: [192.0.2.1]}},
		certificateSpec: {subject: {organizations: [o], serialNumber: s},
			privateKey: {algorithm: RSA, size: 2048, rotationPolicy: Always}, revisionHistoryLimit: 2},
		autoscale: {minReplicas: 1, maxReplicas: 3, targetCPUUtilizationPercentage: 5, targetRequestsPerSecond: 4,
			schedules: [{minReplicas: 2, start: a, end: b}],
			behavior: {scaleDown: {unitsPolicyValue: 1}},
			kedaOptions: {enabled: true, pollingInterval: 5, rpsAuthenticationRef: {name: a, kind: k}}}`),
		issuer, ready("web-a"))
	for kind, file := range map[string]string{
		"Certificate":  "cert-manager.io_certificates.yaml",
		"ScaledObject": "keda.sh_scaledobjects.yaml",
	} {
		obj := child(t, result, kind)
		schema, err := crdschema.New(readCRD(t, Compat(t, "rpaas/crds/"+file)), obj.GroupVersionKind().Version)
		Must(t, err)
		admitter, err := schema.NewAdmitter()
		Must(t, err)
		obj.SetOwnerReferences(nil) // From a file, the owner has no UID.
		dropped, invalid := admitter.Admit(t.Context(), obj)
		Must(t, Same(nil, dropped))
		Must(t, invalid.ToAggregate())
	}
}
