// Package cachedir gives go-graphviz a sound, private place for its compiled WebAssembly.
//
// That library compiles in its init function, caches the result in the shared
// temporary directory, and panics if the cache is damaged or another user's.
// It has no setting for this, so this package runs first and points the
// temporary directory at the user's own cache until [Restore] is called.
//
// It runs first because packages are initialised in the order of their paths as
// soon as their imports are, and the library waits for path/filepath, which
// sorts after us. So do not import path/filepath here, or anything that does.
package cachedir

import (
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
)

const (
	separator = string(os.PathSeparator)
	// libraryDir is what go-graphviz makes in the temporary directory.
	libraryDir = separator + "go-graphviz"
	sumSuffix  = ".crc"
)

var (
	dir      = writableCache()
	original struct {
		value string
		set   bool
	}
)

func init() {
	original.value, original.set = os.LookupEnv(tempVariable())
	if dir == "" {
		// Nothing can be made under this name, and the library then does without a cache.
		_ = os.Setenv(tempVariable(), os.DevNull)
		return
	}
	_ = os.Setenv(tempVariable(), dir)
	for _, module := range compiledModules() {
		if want, err := os.ReadFile(module + sumSuffix); err != nil || string(want) != checksum(module) {
			_ = os.RemoveAll(module)
			_ = os.RemoveAll(module + sumSuffix)
		}
	}
}

// Dir is the user's cache of compiled WebAssembly, or "" when there is no
// place to write one. It is never in a workspace, since it holds machine code.
func Dir() string { return dir }

// Restore undoes the change to the environment, and notes the checksum of what
// the library has compiled. Call it once the library is initialised.
func Restore() {
	if original.set {
		_ = os.Setenv(tempVariable(), original.value)
	} else {
		_ = os.Unsetenv(tempVariable())
	}
	for _, module := range compiledModules() {
		if _, err := os.Stat(module + sumSuffix); err != nil {
			_ = os.WriteFile(module+sumSuffix, []byte(checksum(module)), 0o600) // The next start tries again.
		}
	}
}

func tempVariable() string {
	if runtime.GOOS == "windows" {
		return "TMP"
	}
	return "TMPDIR"
}

func writableCache() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	cache += separator + "paperaudit"
	if os.MkdirAll(cache+libraryDir, 0o700) != nil {
		return ""
	}
	probe, err := os.CreateTemp(cache+libraryDir, "probe")
	if err != nil {
		return ""
	}
	_ = probe.Close()
	_ = os.Remove(probe.Name())
	return cache
}

// compiledModules lists the cache's files, which stand in a directory per version and have no extension.
func compiledModules() (modules []string) {
	if dir == "" {
		return nil
	}
	versions, _ := os.ReadDir(dir + libraryDir)
	for _, version := range versions {
		versionDir := dir + libraryDir + separator + version.Name()
		if !version.IsDir() && strings.HasPrefix(version.Name(), "wazero") {
			_ = os.Remove(versionDir) // The library panics if it cannot make this directory.
		}
		files, _ := os.ReadDir(versionDir)
		for _, file := range files {
			if !strings.Contains(file.Name(), ".") {
				modules = append(modules, versionDir+separator+file.Name())
			}
		}
	}
	return modules
}

// checksum is of as much as can be read, so an unreadable file fails the comparison.
func checksum(name string) string {
	sum := crc32.NewIEEE()
	if file, err := os.Open(name); err == nil {
		_, _ = io.Copy(sum, file)
		_ = file.Close()
	}
	return strconv.FormatUint(uint64(sum.Sum32()), 16)
}
