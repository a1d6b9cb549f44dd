use std::ffi::{c_char, c_int, CStr};
use std::process::ExitCode;

extern "C" {
    fn cudaGetDeviceCount(count: *mut c_int) -> c_int;
    fn cudaGetErrorName(status: c_int) -> *const c_char;
    fn sum_squares(count: c_int, sum: *mut c_int) -> c_int;
}

fn error_name(status: c_int) -> String {
    unsafe { CStr::from_ptr(cudaGetErrorName(status)) }.to_string_lossy().into_owned()
}

fn main() -> ExitCode {
    let mut devices = 0;
    let status = unsafe { cudaGetDeviceCount(&mut devices) };
    if status != 0 {
        println!("squares: no GPU to run on ({})", error_name(status));
        return ExitCode::SUCCESS;
    }

    let count = 100;
    let expected = count * (count + 1) * (2 * count + 1) / 6;
    let mut sum = 0;
    let status = unsafe { sum_squares(count, &mut sum) };
    println!("squares: got {sum}, expected {expected} ({})", error_name(status));
    ExitCode::from(u8::from(status != 0 || sum != expected))
}
