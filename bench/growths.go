package main

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/test/dnsserver"
)

func ofModule(module string, flags ...string) contestant {
	return contestant{name: module, program: asTemplate.program, module: module, flags: flags}
}

const (
	isReady       = `status.conditions.#(type=="Ready")#|#(status=="True")`
	isChildOfOurs = `metadata.labels.phaseline\.io/child`
	// templatesOnArtifact is how many growth/git.yaml has.
	templatesOnArtifact = 3
)

var growths = []growth{{
	name: "shared", title: "sources that all want one child", contestant: ofModule("templates"), size: 100,
	kind: bundle.Kind, path: `status.conditions.#(status=="True")`, perUnit: 1,
}, {
	name: "copies", title: "copies of a Secret of 250 kB", contestant: ofModule("templates"), size: 30,
	kind: schema.GroupVersionKind{Version: "v1", Kind: "Secret"}, path: isChildOfOurs, perUnit: 1,
	targets: func(large *growthRun) []target {
		const of = "300 copies of a Secret"
		share := large.eventSeconds / large.loadSeconds
		return []target{
			{"Peak memory (MiB)", of, sample{large.peakMiB}, 150},
			{"An annotation on one namespace, over copying all", of, sample{share}, 0.05},
		}
	},
}, {
	name: "git", title: "files of a Git artifact", size: 100,
	contestant: ofModule("templates", "--templates-allowed-hosts", "127.0.0.1"), serve: serveArtifact,
	kind: schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"}, path: isChildOfOurs, perUnit: templatesOnArtifact,
	targets: func(large *growthRun) []target {
		return []target{{"Downloads", "three Templates on one artifact", sample{float64(large.downloads.Load())}, 1}}
	},
}, {
	name: "queue", title: "reservations in a queue", contestant: ofModule("namespaces"), size: 100,
	kind: cloudv1.ReservationKind, path: "status.queuePosition", perUnit: 1,
	putsOff: 10 * time.Second, // A waiter that others have overtaken shows its new place only then.
}, {
	name: "acls", title: "ACLs on one host", contestant: ofModule("acl"), size: 100, serve: serveDNS,
	kind: schema.GroupVersionKind{Group: "extensions.tsuru.io", Version: "v1alpha1", Kind: "ACL"},
	path: isReady, perUnit: 1,
}, {
	name: "plan", title: "instances on one plan", size: 50,
	contestant: ofModule("rpaas,nginx", "--internal-api-address", "127.0.0.1:0"),
	kind:       schema.GroupVersionKind{Group: "apps", Version: "v1", Kind: "Deployment"},
	path:       isChildOfOurs, perUnit: 1,
}, {
	name: "collection", title: "components of a collection", size: 100,
	contestant: contestant{name: "collection", program: asChart.program, module: collectionGroup},
	kind:       schema.GroupVersionKind{Group: collectionGroup, Version: "v1", Kind: "Shop"}, path: isReady, perUnit: 1,
}}

const collectionGroup = "malls.bench.phaseline.io"

// serveArtifact serves files of 20 kB.
func serveArtifact(run *growthRun) (stop func(), _ error) {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	files := tar.NewWriter(zipped)
	content := bytes.Repeat([]byte("a line of twenty B.\n"), 1000)
	for i := range run.Size {
		headerErr := files.WriteHeader(&tar.Header{Name: fmt.Sprint("file-", i), Size: int64(len(content))})
		if _, err := files.Write(content); cmp.Or(headerErr, err) != nil {
			return nil, cmp.Or(headerErr, err)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		run.downloads.Add(1)
		_, _ = w.Write(packed.Bytes()) // The operator reports a download that breaks off.
	}))
	run.URL = server.URL
	return server.Close, errors.Join(files.Close(), zipped.Close())
}

func serveDNS(run *growthRun) (stop func(), _ error) {
	server, err := dnsserver.Start()
	if err != nil {
		return nil, err
	}
	server.Answer("api.example.test", "192.0.2.1")
	run.flags = []string{"--acl-dns-server", server.Address}
	return func() { _ = server.Stop() }, nil
}
