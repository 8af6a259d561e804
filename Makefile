VERSION ?= dev
LDFLAGS := -X github.com/phaseline/phaseline/internal/version.Version=$(VERSION)
KUBECTL := .cache/controlplane/bin/kubectl
HELM_VERSION := 4.2.0
LINTER := $$(go tool -C '$(CURDIR)/hack/tools' -n golangci-lint)

IMAGE ?= phaseline:$(VERSION)
ARCH ?= $(shell go env GOARCH)
PLATFORMS ?= $(shell go env GOOS)-$(ARCH)
DIST ?= dist
PROGRAMS := ./cmd/phaseline ./cmd/platformctl
DEV := go run ./cmd/phaseline-dev
SHIP := CGO_ENABLED=0 go build -trimpath

# All targets share these settings, since each other set means compiling all dependencies again. With -trimpath, the
# tests that build a copy of the repository find most of it in the cache.
export GOFLAGS ?= -trimpath -gcflags=all=-dwarf=false
export CGO_ENABLED ?= 0
# Compilers, linters and API servers are faster with more room.
build test race generate lint: export GOGC ?= 400

# These take longest, so they start first, and the rest is compiled and run in the time that they spend waiting.
SLOW := $(addprefix ./test/,conformance project chart database templates namespaces generator acl platform install)
PACKAGES = $(SLOW) ./...
RACED := ./test/engine $(addprefix ./internal/,engine/async engine/lease kube/cluster kube/redact operator phases \
	engine/rollout template/catalog)
# Tests mostly wait, so more of them run at once than there are cores. Compilers give way to those that have a deadline.
JOBS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 4)
GO_TEST = go test -p $(JOBS) -parallel 4 -toolexec nice -vet=off -timeout 20m

.DEFAULT_GOAL := help
.PHONY: help build demo test race unraced conformance bench quickbench latency controlplane helm promtool generate lint manifest image push release e2e clean FORCE

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Write bin/phaseline and bin/platformctl
	@echo "Building; the first build takes a few minutes."
	go build -ldflags '-w $(LDFLAGS)' -o bin/ $(PROGRAMS)

demo: build ## Run the operator and the samples on a throw-away local control plane
	@go build -o bin/demo ./hack/demo
	@bin/demo $(DEMO_FLAGS)

test: controlplane ## Run all tests, those against a real control plane too
	@export PHASELINE_NGINX_SKIPS=$$(mktemp); trap 'cat $$PHASELINE_NGINX_SKIPS; rm $$PHASELINE_NGINX_SKIPS' EXIT; \
		(set -x; $(GO_TEST) $(TEST_FLAGS) $(PACKAGES))

race: controlplane ## Run the engine's tests under the race detector
	CGO_ENABLED=1 $(GO_TEST) -race $(TEST_FLAGS) $(RACED)

# What make race leaves to run.
unraced: PACKAGES = $(SLOW) $(filter-out $(RACED),$(patsubst $(shell go list -m)/%,./%,$(shell go list ./...)))
unraced: test

conformance: controlplane ## Disturb every kind at every write, under the race detector
	CGO_ENABLED=1 go test -race -timeout 3h -v ./test/conformance -every-write $(TEST_FLAGS)

bench: build controlplane ## Compare phaseline with its peers and its targets
	go build -C bench -o ../bin/bench/ . ./contestants/...
	rm -rf bin/bench/sites && mkdir bin/bench/sites && cd bin/bench/sites && \
		../../phaseline init --module bench.example/sites --framework ../../.. >/dev/null && \
		../../phaseline new kind --workload-config ../../../bench/chart/workload.yaml >/dev/null && \
		../../phaseline new kind --workload-config ../../../bench/collection/workload.yaml >/dev/null && $(MAKE) build
	bin/bench/bench $(BENCH_FLAGS)

quickbench: build controlplane ## The main comparison alone, with a smaller fleet, in a few minutes
	go build -C bench -o ../bin/bench/ . ./contestants/floor ./contestants/plain ./contestants/kind
	bin/bench/bench -trials fleet -workloads 300 $(BENCH_FLAGS)

latency: controlplane ## Time repairs and reservations
	go test -p 1 -vet=off -run '^$$' -bench . ./test/platform ./test/namespaces

controlplane: ## Get etcd, kube-apiserver, kube-controller-manager and kubectl
	@$(DEV) controlplane

helm: ## Get Helm's own program from conda-forge, for the tests that compare with it
	test -x .cache/tools/bin/helm || $$(command -v micromamba || command -v mamba || echo conda) create --yes --quiet \
		--prefix '$(CURDIR)/.cache/tools' --override-channels --channel conda-forge kubernetes-helm=$(HELM_VERSION)

# conda-forge's prometheus lacks it. Debian's package is only unpacked, since installing it would start a server.
# conda wants to make the folder itself, so helm comes first.
promtool: helm ## Get promtool from Debian, for the tests of the alerts
	test -x .cache/tools/bin/promtool || (cd .cache/tools && \
		{ apt-get download -qq promtool 2>/dev/null || apt-get download -qq prometheus; } && \
		dpkg-deb --fsys-tarfile prom*.deb | tar -x --strip-components 2 ./usr/bin/promtool && rm prom*.deb)

generate: ## Regenerate deep copies, CRDs, RBAC and the generated kinds
	@hack/generate.sh

lint: ## Run golangci-lint and go vet
	$(LINTER) run ./...
	go vet ./...
	cd bench && $(LINTER) run ./... && go vet ./...
	cd examples/hello && $(LINTER) run ./... && go vet ./...

manifest: controlplane ## Write config/default as one file, dist/install.yaml
	@mkdir -p dist
	$(KUBECTL) kustomize config/default -o dist/install.yaml

IMAGE_FLAGS = --program $</phaseline --version '$(VERSION)' --license Apache-2.0 --image '$(IMAGE)'

image: $(DIST)/linux-$(ARCH) ## Write the image IMAGE to dist/image.tar; it needs no Docker
	$(DEV) image $(IMAGE_FLAGS) --tarball $(DIST)/image.tar

push: $(DIST)/linux-$(ARCH) ## Push the image as IMAGE=REGISTRY/NAME:TAG
	$(DEV) image $(IMAGE_FLAGS)

release: $(PLATFORMS:%=$(DIST)/%) ## Write an archive for each of PLATFORMS, and their checksums, to dist
	hack/release.sh '$(DIST)' '$(VERSION)' $(PLATFORMS)

e2e: override IMAGE := phaseline:dev
e2e: controlplane image ## Run the image on a real node, in namespaces of its own; it needs root
	go test -v -count 1 -timeout 30m -exec '$(CURDIR)/test/node/isolate.sh' $(TEST_FLAGS) ./test/node -image '$(abspath $(DIST))/image.tar'

# The programs for one platform, such as dist/linux-arm64. Go knows what is out of date.
$(addprefix $(DIST)/,$(sort $(PLATFORMS) linux-$(ARCH))): $(DIST)/%: FORCE
	GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) $(SHIP) -ldflags '-s -w $(LDFLAGS)' -o $@/ $(PROGRAMS)

clean: ## Remove what was built and downloaded
	rm -rf bin dist .cache
