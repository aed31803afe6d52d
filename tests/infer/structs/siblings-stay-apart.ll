; test: infer
; Two structs share a header, and clash behind it. Each has the header's fields, and the header has none of theirs.
define i32 @id_of(ptr %shape) { ; pointee: %shape %recovered.1
  %at.id = getelementptr i8, ptr %shape, i64 4
  %id = load i32, ptr %at.id
  ret i32 %id
}

define i32 @circle(ptr %circle, double %radius) { ; pointee: %circle %recovered.3
  %at.radius = getelementptr i8, ptr %circle, i64 8
  store double %radius, ptr %at.radius
  %id = call i32 @id_of(ptr %circle)
  ret i32 %id
}

define i32 @tile(ptr %tile, i16 %row) { ; pointee: %tile %recovered.2
  %at.row = getelementptr i8, ptr %tile, i64 8
  store i16 %row, ptr %at.row
  %id = call i32 @id_of(ptr %tile)
  ret i32 %id
}
