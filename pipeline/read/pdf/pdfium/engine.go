// Package pdfium reads what a PDF draws, with PDFium compiled to WebAssembly.
//
// An [Engine] compiles the module once. Each [Document] gets an instance of
// its own, with no file system, no output and bounded memory, so a file that
// crashes the parser or fills its heap cannot affect the next. Nothing here
// bounds time: run the engine in a process that can be killed.
//
// Neither type is safe for use by several goroutines.
package pdfium

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	gopdfium "github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	wasmPageBytes = 64 << 10
	// memoryLimit is several times what real papers need. Unbounded, a small
	// file full of paths can take gigabytes.
	memoryLimit = 384 << 20
)

// Engine opens PDFs.
type Engine struct {
	cacheDir    string
	memoryLimit uint32
	cache       wazero.CompilationCache
	pool        gopdfium.Pool
}

// NewEngine returns an engine that starts on first use. Compiling PDFium takes
// seconds, so the result is kept under cacheDir, unless that is empty. The cache
// holds machine code: cacheDir must be a folder that only the user can write.
func NewEngine(cacheDir string) *Engine {
	if cacheDir != "" {
		// A folder of our own, since a damaged cache is deleted.
		cacheDir = filepath.Join(cacheDir, "pdfium")
	}
	return &Engine{cacheDir: cacheDir, memoryLimit: memoryLimit}
}

// Close frees the engine and any document that is still open.
func (e *Engine) Close() error {
	var err error
	if e.pool != nil {
		err = e.pool.Close()
	}
	if e.cache != nil {
		err = errors.Join(err, e.cache.Close(context.Background()))
	}
	e.pool, e.cache = nil, nil
	return err
}

func (e *Engine) newModule() (*module, error) {
	if e.pool == nil {
		if err := e.start(); err != nil {
			return nil, fmt.Errorf("start PDFium: %w", err)
		}
	}
	instance, err := e.pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, fmt.Errorf("start PDFium: %w", err)
	}
	return bind(instance, e.memoryLimit)
}

// start tries the cache, then an emptied cache, then none.
func (e *Engine) start() error {
	if e.cacheDir != "" {
		if e.compile(e.cacheDir) == nil {
			return nil
		}
		if os.RemoveAll(e.cacheDir) == nil && e.compile(e.cacheDir) == nil {
			return nil
		}
	}
	return e.compile("")
}

func (e *Engine) compile(cacheDir string) (err error) {
	defer func() {
		// wazero trusts the lengths in a cache file, and panics on absurd ones.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("compile: %v", cause)
		}
		if err != nil {
			err = errors.Join(err, e.Close())
		}
	}()
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(e.memoryLimit / wasmPageBytes).
		WithDebugInfoEnabled(false)
	if cacheDir != "" {
		if e.cache, err = wazero.NewCompilationCacheWithDir(cacheDir); err != nil {
			return err
		}
		config = config.WithCompilationCache(e.cache)
	}
	const mostCompilers = 4 // Each of several readers may be compiling.
	ctx := experimental.WithCompilationWorkers(context.Background(), min(runtime.NumCPU(), mostCompilers))
	e.pool, err = webassembly.Init(webassembly.Config{
		Context:       experimental.WithMemoryAllocator(ctx, &memories{}),
		MaxTotal:      -1,
		RuntimeConfig: config,
		// Left nil, these mount the whole disk and write to our own streams.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
	})
	return err
}
