//! The float functions that `std` has and `core` lacks.

/// Each row is a method, its other parameters, and OpenCL C's function with the length of its name.
macro_rules! functions {
    ($($name:ident($($more:ident),*) $length:literal $opencl:literal;)*) => {
        /// `std`'s methods of the same names, within OpenCL's bounds on their errors.
        pub trait Float: Sized {
            $(#[doc = concat!("OpenCL C's `", $opencl, "`.")] fn $name(self, $($more: Self),*) -> Self;)*
        }

        impl Float for f32 {
            $(method!(f32 "f" $name($($more),*) $length $opencl);)*
        }

        impl Float for f64 {
            $(method!(f64 "d" $name($($more),*) $length $opencl);)*
        }
    };
}

#[cfg(not(all(feature = "cpu", not(pointee))))]
macro_rules! method {
    (@code $code:literal $parameter:ident) => { $code };
    ($ty:ident $code:literal $name:ident($($more:ident),*) $length:literal $opencl:literal) => {
        #[inline(always)]
        fn $name(self, $($more: Self),*) -> Self {
            unsafe extern "C" {
                #[link_name = concat!("_Z", $length, $opencl, $code $(, method!(@code $code $more))*)]
                safe fn builtin(x: $ty, $($more: $ty),*) -> $ty;
            }
            builtin(self, $($more),*)
        }
    };
}

/// Once `std` is linked, its methods come ahead of the trait's.
#[cfg(all(feature = "cpu", not(pointee)))]
macro_rules! method {
    ($ty:ident $code:literal $name:ident($($more:ident),*) $length:literal $opencl:literal) => {
        fn $name(self, $($more: Self),*) -> Self {
            $ty::$name(self, $($more),*)
        }
    };
}

functions! {
    floor() 5 "floor"; ceil() 4 "ceil"; round() 5 "round"; round_ties_even() 4 "rint"; trunc() 5 "trunc";
    sqrt() 4 "sqrt"; cbrt() 4 "cbrt"; hypot(other) 5 "hypot"; mul_add(factor, addend) 3 "fma"; powf(exponent) 3 "pow";
    exp() 3 "exp"; exp2() 4 "exp2"; exp_m1() 5 "expm1"; ln() 3 "log"; log2() 4 "log2"; log10() 5 "log10"; ln_1p() 5 "log1p";
    sin() 3 "sin"; cos() 3 "cos"; tan() 3 "tan"; asin() 4 "asin"; acos() 4 "acos"; atan() 4 "atan"; atan2(other) 5 "atan2";
    sinh() 4 "sinh"; cosh() 4 "cosh"; tanh() 4 "tanh"; asinh() 5 "asinh"; acosh() 5 "acosh"; atanh() 5 "atanh";
}
