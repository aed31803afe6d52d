; A vector that is loaded with the alignment of one lane was made of scalar loads.
; test: infer

define <4 x i32> @widened(ptr %words) { ; pointee: %words i32
  %four = load <4 x i32>, ptr %words, align 4
  ret <4 x i32> %four
}
