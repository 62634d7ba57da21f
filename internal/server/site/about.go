package site

import (
	"bytes"
	"errors"
	"reflect"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxAboutBytes is the most that [NewAbout] should be given.
const MaxAboutBytes = 64 << 10

// aboutURL has the HTML that the client puts in the page at /about.
const aboutURL = "/about.html"

// An About is an operator's page of house rules and whom to contact.
type About struct{ file file }

// NewAbout takes Markdown or plain text, in UTF-8 or, after a byte order mark, UTF-16.
func NewAbout(data []byte) (*About, error) {
	source, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	switch {
	case err != nil || bytes.ContainsRune(source, 0):
		return nil, errors.New("it is not UTF-8 text; save it as plain text or Markdown, with the encoding UTF-8")
	case len(bytes.TrimSpace(source)) == 0:
		return nil, errors.New("it is empty; write the house rules and a contact in it")
	}
	markdown := newMarkdown()
	document := markdown.Parser().Parse(text.NewReader(source))
	fitToPage(document)
	var page bytes.Buffer
	if err := markdown.Renderer().Render(&page, source, document); err != nil {
		return nil, err
	}
	return &About{newOperatorsFile(aboutURL, page.Bytes())}, nil
}

// newMarkdown keeps line breaks, since the file may be plain text. It has no parser for HTML, which therefore
// stays text instead of being dropped.
func newMarkdown() goldmark.Markdown {
	without := func(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
		return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return reflect.TypeOf(p.Value) == reflect.TypeOf(unwanted) })
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(extension.Linkify, extension.Strikethrough,
			// The Content-Security-Policy refuses a style attribute.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(html.WithHardWraps()),
	)
}

// fitToPage puts the headings below the page's own, and turns pictures, which the Content-Security-Policy would
// refuse, into links.
func fitToPage(document ast.Node) {
	const deepest = 6
	top := deepest
	var headings []*ast.Heading
	var pictures []*ast.Image
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // It fails only if this does.
		if heading, ok := node.(*ast.Heading); ok && entering {
			headings, top = append(headings, heading), min(top, heading.Level)
		}
		if picture, ok := node.(*ast.Image); ok && entering {
			pictures = append(pictures, picture)
		}
		return ast.WalkContinue, nil
	})
	for _, heading := range headings {
		heading.Level = min(heading.Level-top+2, deepest)
	}
	for _, picture := range pictures {
		link := ast.NewLink()
		link.Destination = picture.Destination
		for picture.HasChildren() {
			link.AppendChild(link, picture.FirstChild())
		}
		if !link.HasChildren() {
			link.AppendChild(link, ast.NewString(picture.Destination))
		}
		picture.Parent().ReplaceChild(picture.Parent(), picture, link)
	}
}
