VERSION ?= 0.2.0-dev
PLATFORMS ?= linux/amd64 linux/arm64 darwin/arm64

# Property tests draw the same cases each time. With RAPID_SEED=0 they draw new ones.
export RAPID_SEED ?= 1

.PHONY: demo test test-arm postgres build dist bench accuracy soak examples generate

demo: postgres
	go run ./cmd/nacre demo

test: postgres
	go test ./...

# The NEON kernels, and whole jobs on them. It needs Debian's qemu-user-static.
test-arm:
	GOARCH=arm64 go test -exec qemu-aarch64-static ./algorithms/kernel -rapid.checks 30
	GOARCH=arm64 go test -exec qemu-aarch64-static ./service/analysis/modules ./service/analysis/subtypes \
		-run 'Test(Modules|Fusion|Markers|Factors)Match'

postgres:
	@scripts/install-postgres

build:
	CGO_ENABLED=0 go build -trimpath -o bin/nacre ./cmd/nacre

# An archive for each platform, in dist/.
dist:
	for platform in $(PLATFORMS); do \
		name=nacre-$(VERSION)-$${platform%/*}-$${platform#*/}; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} \
			go build -trimpath -ldflags '-s -X main.version=$(VERSION)' -o dist/$$name/nacre ./cmd/nacre && \
		cp -R README.md CHANGELOG.md LICENSE openapi.yaml clients docs examples scripts dist/$$name && rm -rf dist/$$name/examples/check && \
		tar -C dist -czf dist/$$name.tar.gz $$name && rm -r dist/$$name || exit 1; \
	done

# Speed and memory beside the Python baseline. See docs/performance.md.
bench: postgres build
	go run ./bench/speed $(ARGS)

accuracy: postgres build
	go run ./bench/accuracy $(ARGS)

# The long forms of the crash and load tests.
soak: postgres
	NACRE_SOAK=1 go test -count=1 -timeout 60m -v ./cmd/nacre/operations

# Runs everything in examples/ against a real server.
examples: postgres build
	examples/check/run

generate:
	go generate ./...
	go test ./cmd/nacre -run TestOpenAPIFileIsCurrent -update
