package site

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const plainSVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>`

var red = color.RGBA{R: 255, A: 255}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func redPNG(width, height int) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(red), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func TestEverythingThatAPageNamesIsUnderTheRootAndServed(t *testing.T) {
	about := must(NewAbout([]byte("Be kind.")))
	for _, brand := range []Brand{{}, {"Club", must(NewLogo([]byte(plainSVG))), about}, {"Club", must(NewLogo(redPNG(8, 8))), nil}} {
		site := Site{"/cards", brand}
		assets := http.StripPrefix(site.Root, Assets(site))
		text := fetch(Page{Site: site}, "GET", "/").Body.String() + fetch(assets, "GET", "/cards"+manifestURL).Body.String()
		for _, match := range regexp.MustCompile(`(?:href=|src=|"(?:src|id|start_url)":)"(/[^"]*)"`).FindAllStringSubmatch(text, -1) {
			url := match[1]
			if !strings.HasPrefix(url, "/cards/") {
				t.Errorf("%s is outside the root", url)
			} else if strings.Contains(url, ".") && fetch(assets, "GET", url).Code != http.StatusOK {
				t.Errorf("%s is not served", url)
			}
		}
	}
}

func TestTheSitesNameStaysText(t *testing.T) {
	site := Site{Brand: Brand{Name: `<b>"A" & B`}}
	const escaped = "&lt;b&gt;&#34;A&#34; &amp; B"
	html := fetch(Page{Site: site}, "GET", "/").Body.String()
	for _, want := range []string{"<title>" + escaped, `"og:site_name" content="` + escaped, `data-name="` + escaped, escaped + "</bdi>"} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	var manifest struct{ Name string }
	if err := json.Unmarshal(site.manifest(), &manifest); err != nil || manifest.Name != site.Name {
		t.Errorf("the manifest's name is %q, %v", manifest.Name, err)
	}
}

func TestALogoKeepsItsShapeInEveryIcon(t *testing.T) {
	assets := Assets(Site{Brand: Brand{Logo: must(NewLogo(redPNG(40, 10)))}})
	for url, want := range map[string]struct {
		size image.Point
		top  color.Color
	}{
		pngLogoURL:              {image.Pt(384, 96), red},
		tabIconURL:              {image.Pt(64, 64), color.Transparent},
		smallIconURL:            {image.Pt(192, 192), color.White},
		largeIconURL:            {image.Pt(512, 512), color.White},
		"/apple-touch-icon.png": {image.Pt(180, 180), color.White},
	} {
		got := must(png.Decode(fetch(assets, "GET", url).Body))
		top, middle := got.At(want.size.X/2, want.size.Y/4), got.At(want.size.X/2, want.size.Y/2)
		rgba := color.RGBAModel.Convert
		if got.Bounds().Size() != want.size || rgba(top) != rgba(want.top) || rgba(middle) != red {
			t.Errorf("%s is %v, with %v above %v", url, got.Bounds().Size(), top, middle)
		}
	}
}

func TestWhichLogosAreTaken(t *testing.T) {
	var photo bytes.Buffer
	_ = jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 1, 900)), nil)
	const illustrator = `<?xml version="1.0" encoding="iso-8859-1"?><!-- x -->
		<!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]><svg xmlns="&ns_svg;"><title>Caf` + "\xe9</title></svg>"
	for name, tc := range map[string]struct{ file, refusal string }{
		"a thin JPEG":       {photo.String(), ""},
		"SVG with a BOM":    {"\ufeff" + plainSVG, ""},
		"Illustrator's SVG": {illustrator, ""},
		"nothing":           {"", "not a PNG, JPEG, WebP or SVG"},
		"a web page":        {"<html><svg/></html>", "not a PNG, JPEG, WebP or SVG"},
		"a GIF":             {"GIF89a\x01\x00\x01\x00", "not a PNG, JPEG, WebP or SVG"},
		"half a PNG":        {string(redPNG(9, 9)[:40]), "damaged png"},
		"half an SVG":       {plainSVG[:70], "damaged SVG"},
		"inline SVG":        {"<svg></svg>", "xmlns"},
		"a wide PNG":        {string(redPNG(maxLogoSide+1, 1)), "4097 × 1 pixels"},
	} {
		_, err := NewLogo([]byte(tc.file))
		if (err == nil) != (tc.refusal == "") || err != nil && !strings.Contains(err.Error(), tc.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, tc.refusal)
		}
	}
}

func TestAnOperatorsFilesCannotRunScript(t *testing.T) {
	assets := Assets(Site{Brand: Brand{Logo: must(NewLogo([]byte(plainSVG))), About: must(NewAbout([]byte("Hi")))}})
	for _, url := range []string{svgLogoURL, aboutURL} {
		if policy := fetch(assets, "GET", url).Header().Get("Content-Security-Policy"); policy != inertPolicy {
			t.Errorf("%s has the policy %q", url, policy)
		}
	}
}

func aboutHTML(source string) string {
	return strings.ReplaceAll(string(must(NewAbout([]byte(source))).file.plain), "\n", "")
}

func TestAboutReadsAlikeHoweverItWasSaved(t *testing.T) {
	const source = "# Règles ♠\n\n- Be kind\n- Play fair\n\nAnn\nRoom 4\n"
	const want = "<h2>Règles ♠</h2><ul><li>Be kind</li><li>Play fair</li></ul><p>Ann<br>Room 4</p>"
	windows := strings.ReplaceAll(source, "\n", "\r\n")
	for name, saved := range map[string]string{
		"plain": source, "CRLF": windows, "BOM": "\ufeff" + source, "no last newline": strings.TrimSpace(source),
		"UTF-16LE": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
		"UTF-16BE": must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(source)),
	} {
		if got := aboutHTML(saved); got != want {
			t.Errorf("%s: %q", name, got)
		}
	}
	for saved, refusal := range map[string]string{"R\xe8gles": "UTF-8", "H\x00i\x00": "UTF-8", "\ufeff\r\n": "empty"} {
		if _, err := NewAbout([]byte(saved)); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%q: %v", saved, err)
		}
	}
}

func TestAboutMarkdown(t *testing.T) {
	for source, want := range map[string]string{
		"<script>x()</script>":             "<p>&lt;script&gt;x()&lt;/script&gt;</p>",
		"Ask <the host>":                   "<p>Ask &lt;the host&gt;</p>",
		"[x](javascript:x())":              `<p><a href="">x</a></p>`,
		"Mail ann@club.test":               `<p>Mail <a href="mailto:ann@club.test">ann@club.test</a></p>`,
		"![Map](https://club.test/a.png)":  `<p><a href="https://club.test/a.png">Map</a></p>`,
		"![](a.png)":                       `<p><a href="a.png">a.png</a></p>`,
		"### Rules\n#### Chat":             "<h2>Rules</h2><h3>Chat</h3>",
		"| Fee |\n|--:|":                   `<table><thead><tr><th align="right">Fee</th></tr></thead></table>`,
		"See <https://club.test/> for all": `<p>See <a href="https://club.test/">https://club.test/</a> for all</p>`,
	} {
		if got := aboutHTML(source); got != want {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}
