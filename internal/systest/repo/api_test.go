package repo

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const promisesFile = "testdata/api.txt"

func TestExportsAreExactlyThoseReleased(t *testing.T) {
	text, err := os.ReadFile(promisesFile)
	if err != nil {
		t.Fatal(err)
	}
	var promised []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			promised = append(promised, line)
		}
	}
	exported := exports(t)
	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("this is promised for good, but has gone or changed:\n%s", line)
		}
	}
	for _, line := range exported {
		if !slices.Contains(promised, line) {
			t.Errorf("unexport this, or promise it for good by adding it to %s:\n%s", promisesFile, line)
		}
	}
}

// exports describes everything that another module can import, a name to a line.
func exports(t *testing.T) []string {
	t.Helper()
	l := loader{sources: packages(t), standard: others(t), loaded: map[string]*types.Package{}}
	var lines []string
	for path, source := range l.sources {
		if source.IsCommand() || slices.Contains(strings.Split(path, "/"), "internal") {
			continue
		}
		pkg, err := l.Import(module + path)
		if err != nil {
			t.Fatal(err)
		}
		moduleOnly := isModuleOnly(pkg)
		if moduleOnly && !l.documents(t, path, moduleOnlyNote) {
			t.Errorf("the comment of package %s must say that %s", path, moduleOnlyNote)
		}
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if !token.IsExported(name) || moduleOnly && !standsAlone(object) {
				continue
			}
			for _, line := range describe(object) {
				lines = append(lines, path+": "+line)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines) // an embedded type's method is found twice
}

const moduleOnlyNote = "other modules cannot use the package"

// isModuleOnly reports whether a package is a service whose New takes a Config with
// this module's internal types. Nobody outside can make one, so its types promise nothing.
func isModuleOnly(pkg *types.Package) bool {
	config := pkg.Scope().Lookup("Config")
	return config != nil && pkg.Scope().Lookup("New") != nil && mentionsInternal(config.Type().Underlying())
}

// standsAlone reports whether an outsider could use a name of such a package all the
// same: a constant, a variable, or a function that needs nothing internal.
func standsAlone(object types.Object) bool {
	_, isType := object.(*types.TypeName)
	return !isType && object.Name() != "New" && !mentionsInternal(object.Type())
}

func mentionsInternal(t types.Type) bool { return strings.Contains(t.String(), "/internal/") }

// documents reports whether a package's comment contains text.
func (l loader) documents(t *testing.T, path, text string) bool {
	t.Helper()
	source := l.sources[path]
	return slices.ContainsFunc(source.GoFiles, func(name string) bool {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(source.Dir, name), nil, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Contains(file.Doc.Text(), text)
	})
}

// describe says what a program can come to rely on in an object, and leaves out
// what it cannot, such as the names of parameters.
func describe(object types.Object) []string {
	spell := func(t types.Type) string {
		return types.TypeString(t, func(pkg *types.Package) string {
			if pkg == object.Pkg() {
				return ""
			}
			return strings.TrimPrefix(pkg.Path(), module)
		})
	}
	name, typ := object.Name(), object.Type()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(typ), object.Val().ExactString())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", name, spell(typ))}
	case *types.Func:
		return []string{"func " + name + strings.TrimPrefix(spell(unnamed(object.Signature())), "func")}
	}

	var lines []string
	kind := spell(typ.Underlying())
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		kind = "struct"
		for i := range fields.NumFields() {
			if f := fields.Field(i); f.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, f.Name(), spell(f.Type()), fields.Tag(i))))
			}
		}
	}
	if types.Comparable(typ) {
		kind += ", comparable"
	}
	for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if f := method.Obj().(*types.Func); f.Exported() {
			receiver := spell(f.Signature().Recv().Type())
			lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, f.Name(), strings.TrimPrefix(spell(unnamed(f.Signature())), "func")))
		}
	}
	return append(lines, fmt.Sprintf("type %s %s", name, kind))
}

// unnamed returns a signature without the names of its parameters and results.
func unnamed(s *types.Signature) *types.Signature {
	strip := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(s.Params()), strip(s.Results()), s.Variadic())
}

// loader type-checks the module's own packages from their source.
type loader struct {
	sources  map[string]*build.Package
	standard types.Importer
	loaded   map[string]*types.Package
}

func (l loader) Import(path string) (*types.Package, error) {
	within, ours := strings.CutPrefix(path, module)
	if !ours {
		return l.standard.Import(path)
	}
	if pkg, ok := l.loaded[path]; ok {
		return pkg, nil
	}
	source, positions := l.sources[within], token.NewFileSet()
	var files []*ast.File
	for _, name := range source.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(source.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	pkg, err := (&types.Config{Importer: l, IgnoreFuncBodies: true}).Check(path, positions, files, nil)
	l.loaded[path] = pkg
	return pkg, err
}

// others returns an importer for the standard library and the module's dependencies,
// which reads what the compiler has already built of them.
func others(t *testing.T) types.Importer {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "list", "-C", root, "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./cmd/...")
	command.Env = append(os.Environ(), "CGO_ENABLED=0") // as the other tests build it
	list, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(list)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[path] = file
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
}
