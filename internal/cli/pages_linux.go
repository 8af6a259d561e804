package cli

import (
	"os"
	"regexp"
	"strconv"

	"golang.org/x/sys/unix"
)

// readOnlyMapping matches a file's entry in smaps that has no page which the loader or a debugger has changed.
var readOnlyMapping = regexp.MustCompile(`(?m)^([0-9a-f]+)-([0-9a-f]+) r-[-x]p .* /.*\n(?:[B-Z].*\n)*Anonymous: +0 kB$`)

// releaseProgramPages unmaps the pages of the program's file. Its start has touched the code of every package, that of
// the generator and of Helm too, which then stays resident. The kernel maps again what the operator really runs.
func releaseProgramPages() {
	mappings, _ := os.ReadFile("/proc/self/smaps") // Without it, the pages stay.
	for _, match := range readOnlyMapping.FindAllSubmatch(mappings, -1) {
		start, _ := strconv.ParseUint(string(match[1]), 16, 64)
		end, _ := strconv.ParseUint(string(match[2]), 16, 64)
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, uintptr(start), uintptr(end-start), unix.MADV_DONTNEED)
	}
}
