package conform

import (
	"fmt"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Side is one end of one socket, by the name of the definition that lists its messages.
type Side string

// The senders of frames.
const (
	RoomClient Side = "RoomClientMessage"
	RoomServer Side = "RoomServerMessage"
	LiveClient Side = "LiveClientMessage"
	LiveServer Side = "LiveServerMessage"
)

// Types returns the name of the definition for each type of message that s sends.
// The caller must not change the result.
func (s Side) Types() map[string]string { return typesBySide()[s] }

var typesBySide = sync.OnceValue(func() map[Side]map[string]string {
	all := map[Side]map[string]string{}
	for _, s := range []Side{RoomClient, RoomServer, LiveClient, LiveServer} {
		all[s] = s.readTypes()
	}
	return all
})

func (s Side) readTypes() map[string]string {
	defs, types := objectAt(Messages().root, "$defs"), map[string]string{}
	for _, option := range objectAt(defs, string(s))["oneOf"].([]any) {
		name := refName(objectAt(option)["$ref"])
		types[objectAt(defs, name, "properties", "type")["const"].(string)] = name
	}
	return types
}

// Check returns what is wrong with a frame of that type that s sent.
// It uses that type's schema alone, so the error does not list why every other type failed.
func (s Side) Check(kind string, frame []byte) error {
	name, ok := s.Types()[kind]
	if !ok {
		return fmt.Errorf("%s has no type %q: %.300s", s, kind, frame)
	}
	return Messages().check("/$defs/"+name, frame)
}

// Routes returns every operation as a pattern of [http.ServeMux], in order.
func Routes() []string {
	var patterns []string
	for path, item := range objectAt(OpenAPI().root, "paths") {
		for method := range objectAt(item) {
			patterns = append(patterns, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(patterns)
	return patterns
}

// ErrorCodes returns every code that a refusal may have.
func ErrorCodes() []string {
	var codes []string
	for _, code := range objectAt(Messages().root, "$defs", "Refusal", "properties", "code")["enum"].([]any) {
		codes = append(codes, code.(string))
	}
	return codes
}

var router = sync.OnceValue(func() *http.ServeMux {
	mux := http.NewServeMux()
	for _, pattern := range Routes() {
		mux.Handle(pattern, http.NotFoundHandler())
	}
	return mux
})

const failure = "/components/responses/Failure"

// Exchange returns what is wrong with an HTTP response, and with its request if
// that succeeded. Pages and their assets are no part of the API, and pass.
func Exchange(req *http.Request, sent []byte, resp *http.Response, answer []byte) error {
	_, pattern := router().Handler(req)
	method, path, described := strings.Cut(pattern, " ")
	if !described && !strings.HasPrefix(req.URL.Path, "/api/") {
		return nil
	}
	method = strings.ToLower(method)
	operation, pointer := objectAt(OpenAPI().root, "paths", path, method), "/paths/"+Escape(path)+"/"+method
	status := strconv.Itoa(resp.StatusCode)
	switch response := objectAt(operation, "responses", status); {
	case response != nil:
		if err := checkRequest(operation, pointer, req, sent); err != nil {
			return err
		}
		return checkResponse(response, pointer+"/responses/"+status, resp, answer)
	case resp.StatusCode >= http.StatusBadRequest:
		return checkResponse(objectAt(OpenAPI().root, "components", "responses", "Failure"), failure, resp, answer)
	default:
		return fmt.Errorf("status %s is not described", status)
	}
}

func checkRequest(operation object, pointer string, req *http.Request, sent []byte) error {
	query := req.URL.Query()
	parameters, _ := operation["parameters"].([]any)
	for _, parameter := range parameters {
		if ref := objectAt(parameter)["$ref"]; ref != nil {
			parameter = objectAt(OpenAPI().root, "components", "parameters", refName(ref))
		}
		query.Del(objectAt(parameter)["name"].(string))
	}
	if len(query) > 0 {
		return fmt.Errorf("the parameters %q are not described", slices.Sorted(maps.Keys(query)))
	}
	if operation["requestBody"] == nil || len(sent) == 0 || string(sent) == "null" {
		return nil
	}
	return OpenAPI().check(pointer+"/requestBody/content/application~1json/schema", sent)
}

func checkResponse(response object, pointer string, resp *http.Response, answer []byte) error {
	if response["content"] == nil && len(answer) == 0 {
		return nil
	}
	media, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	switch {
	case objectAt(response, "content", media) == nil:
		return fmt.Errorf("a %d of type %q is not described: %.300s", resp.StatusCode, media, answer)
	case media != "application/json":
		return nil
	}
	return OpenAPI().check(pointer+"/content/application~1json/schema", answer)
}

func refName(ref any) string {
	text := ref.(string)
	return text[strings.LastIndexByte(text, '/')+1:]
}
