package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const (
	bootScript   = "js/boot.js"
	mainModule   = "js/main.js"
	mainStyles   = "css/sheets/main.css"
	roomStyles   = "css/sheets/room.css"
	podiumStyles = "css/sheets/podium.css"
	pageStyles   = "css/sheets/pages.css"
	studyStyles  = "css/sheets/study.css"
	adminStyles  = "css/sheets/admin.css"
	cupStyles    = "css/sheets/cups.css"
	wallStyles   = "css/sheets/screen.css"

	assetsPath = "/assets/"
	// namespace stands before a source's name in esbuild's messages, metafile and source maps.
	namespace = "web"
)

// oldestBrowsers are those that js/app/browser.js lets in. Samsung Internet 21 is Chrome 110.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineIOS, Version: "16"},
	{Name: esbuild.EngineSafari, Version: "16"},
	{Name: esbuild.EngineChrome, Version: "110"},
	{Name: esbuild.EngineFirefox, Version: "121"},
}

// loadedAfter names, for each target of import(), the module that has always run before it. esbuild makes a file for
// each set of targets that share code, and cannot see this order. Given it as an import, it makes a third fewer.
var loadedAfter = map[string]string{
	adminPart.module:    browsePart.module,
	browsePart.module:   mainModule,
	cupsPart.module:     mainModule,
	roomPart.module:     mainModule,
	screenPart.module:   roomPart.module,
	studyPart.module:    mainModule,
	"js/door/guard.js":  mainModule,
	"js/room/extras.js": roomPart.module,
}

// A bundle is the client's scripts, styles and fonts as browsers get them. Each URL holds a hash of its content.
type bundle struct {
	contents map[string][]byte   // by URL
	entries  map[string]string   // the URL of each entry point and each target of import(), by source
	imports  map[string][]string // the URLs that each URL imports statically
	code     string              // the URL of every script and stylesheet, for a page that must fetch a whole version
}

func newBundle(sources fs.FS) (bundle, error) {
	result, err := build(sources, esbuild.BuildOptions{
		EntryPoints: []string{mainModule, mainStyles, roomStyles, podiumStyles, pageStyles, studyStyles, adminStyles, cupStyles, wallStyles},
		Engines:     oldestBrowsers,
		// WebKit lets a second import of a module finish before the module's await has (bug 242740).
		Supported:  map[string]bool{"top-level-await": false},
		Format:     esbuild.FormatESModule,
		Splitting:  true,
		Sourcemap:  esbuild.SourceMapLinked,
		Metafile:   true,
		Outdir:     "assets",
		EntryNames: "[name]-[hash]",
	})
	if err != nil {
		return bundle{}, err
	}
	var metafile struct {
		Outputs map[string]struct {
			EntryPoint string
			Imports    []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(result.Metafile), &metafile); err != nil {
		return bundle{}, fmt.Errorf("reading esbuild's metafile: %w", err)
	}

	b := bundle{contents: map[string][]byte{}, entries: map[string]string{}, imports: map[string][]string{}}
	for _, output := range result.OutputFiles {
		b.contents[assetURL(output.Path)] = output.Contents
	}
	for name, output := range metafile.Outputs {
		url := assetURL(name)
		if source, isEntry := strings.CutPrefix(output.EntryPoint, namespace+":"); isEntry {
			b.entries[source] = url
		}
		for _, imported := range output.Imports {
			if imported.Kind == "import-statement" {
				b.imports[url] = append(b.imports[url], assetURL(imported.Path))
			}
		}
	}
	code := slices.DeleteFunc(slices.Sorted(maps.Keys(b.contents)), func(url string) bool {
		return path.Ext(url) != ".js" && path.Ext(url) != ".css"
	})
	b.code = strings.Join(code, " ")
	return b, nil
}

func assetURL(outputPath string) string { return assetsPath + filepath.Base(outputPath) }

// needs returns the URL of every script that must arrive before the given entry points can run.
func (b bundle) needs(sources ...string) []string {
	var urls []string
	for _, source := range sources {
		// The metafile lists indirect imports too, since esbuild hoists them into the entry point.
		for _, url := range slices.Concat([]string{b.entries[source]}, b.imports[b.entries[source]]) {
			if url != "" && !slices.Contains(urls, url) {
				urls = append(urls, url)
			}
		}
	}
	return urls
}

// buildBoot returns the script that goes inside the HTML. It must also run in browsers too old for the rest.
func buildBoot(sources fs.FS) (string, error) {
	result, err := build(sources, esbuild.BuildOptions{
		EntryPoints: []string{bootScript},
		Target:      esbuild.ES2015,
		Format:      esbuild.FormatIIFE,
	})
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(string(result.OutputFiles[0].Contents)), nil
}

// build bundles and minifies in memory. A warning counts as an error, since it means CSS or code that will not work.
func build(sources fs.FS, options esbuild.BuildOptions) (esbuild.BuildResult, error) {
	options.Bundle, options.Charset = true, esbuild.CharsetUTF8
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.Plugins = []esbuild.Plugin{readFrom(sources)}
	result := esbuild.Build(options)
	var problems []error
	for _, message := range slices.Concat(result.Errors, result.Warnings) {
		if at := message.Location; at != nil {
			message.Text = fmt.Sprintf("%s:%d: %s", strings.TrimPrefix(at.File, namespace+":"), at.Line, message.Text)
		}
		problems = append(problems, errors.New(message.Text))
	}
	return result, errors.Join(problems...)
}

// readFrom makes esbuild read sources in place of the disk.
func readFrom(sources fs.FS) esbuild.Plugin {
	loaders := map[string]esbuild.Loader{".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS, ".woff2": esbuild.LoaderFile}
	resolve := func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		if strings.HasPrefix(args.Path, "data:") {
			return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
		}
		return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: namespace}, nil
	}
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		contents, err := fs.ReadFile(sources, args.Path)
		if earlier, found := loadedAfter[args.Path]; found {
			contents = fmt.Appendf(contents, "\nimport %q;", "../../"+earlier) // Each target is in a folder of js/.
		}
		return esbuild.OnLoadResult{Contents: new(string(contents)), Loader: loaders[path.Ext(args.Path)]}, err
	}
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".*"}, load)
	}}
}
