package bot

// Levels returns every level, weakest first.
func Levels() []Level { return []Level{Easy, Medium, Hard, Expert} }
