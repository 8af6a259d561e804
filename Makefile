VERSION ?= dev
LDFLAGS := -X github.com/phaseline/phaseline/internal/version.Version=$(VERSION)
KUBECTL := .cache/controlplane/bin/kubectl

.DEFAULT_GOAL := help
.PHONY: help build demo test bench controlplane generate lint manifest clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Write bin/phaseline and bin/platformctl
	@echo "Building; the first build takes a few minutes."
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

demo: build ## Run the operator and the samples on a throw-away local control plane
	@go build -o bin/demo ./hack/demo
	@bin/demo $(DEMO_FLAGS)

test: controlplane ## Run all tests, those against a real control plane too
	@export PHASELINE_NGINX_SKIPS=$$(mktemp); trap 'cat $$PHASELINE_NGINX_SKIPS; rm $$PHASELINE_NGINX_SKIPS' EXIT; \
		(set -x; go test -p 1 -timeout 20m $(TEST_FLAGS) ./...)

bench: controlplane ## Run the benchmarks
	go test -p 1 -run '^$$' -bench . ./...

controlplane: ## Get etcd, kube-apiserver, kube-controller-manager and kubectl
	@go run ./hack/controlplane

generate: ## Regenerate deep copies, CRDs and RBAC
	@hack/generate.sh

lint: ## Run golangci-lint and go vet
	go tool golangci-lint run ./...
	go vet ./...

manifest: controlplane ## Write config/default as one file, dist/install.yaml
	@mkdir -p dist
	$(KUBECTL) kustomize config/default -o dist/install.yaml

clean: ## Remove what was built and downloaded
	rm -rf bin dist .cache
