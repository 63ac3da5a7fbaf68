//! What crosses the boundary: pointers and text in, values and error codes out, and never a panic.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

/// What a call returns. Unless it is MINPUSH_CODE_OK, `minpush_last_error` has the cause.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Ok = 0,
    /// A pointer that is needed is null.
    NullArgument = 1,
    /// A string is not UTF-8.
    NotUtf8 = 2,
    /// The text holds no such level, a move is illegal, or an option is out of range.
    BadInput = 3,
    /// A bug in minpush. Please report it.
    InternalFault = 4,
}

pub(crate) struct Error(pub(crate) Code, pub(crate) String);

pub(crate) fn bad_input(cause: impl Display) -> Error {
    Error(Code::BadInput, cause.to_string())
}

pub(crate) fn null_argument(name: &str) -> Error {
    Error(Code::NullArgument, format!("{name} is null"))
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's last failure, or an empty string. It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn minpush_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a call.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Error>) -> Code {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Error(Code::InternalFault, format!("internal fault: {}", cause.unwrap_or("a panic"))))
    });
    let Err(Error(code, cause)) = result else { return Code::Ok };
    // It fails only while the thread is ending.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&cause)));
    code
}

/// Runs the body of a call that gives a new value in `out`, or null if it fails.
pub(crate) unsafe fn give<T>(out: *mut *mut T, make: impl FnOnce() -> Result<T, Error>) -> Code {
    guard(|| {
        if out.is_null() {
            return Err(null_argument("out"));
        }
        // SAFETY: `out` can be written, by the contract. It is never read, so it need not be initialised.
        unsafe {
            out.write(ptr::null_mut());
            out.write(Box::into_raw(Box::new(make()?)));
        }
        Ok(())
    })
}

/// Frees null, or a value that `give` made.
pub(crate) unsafe fn free<T>(value: *mut T) {
    guard(|| {
        // SAFETY: `give` made it from a box, and by the contract it is freed once.
        drop((!value.is_null()).then(|| unsafe { Box::from_raw(value) }));
        Ok(())
    });
}

pub(crate) unsafe fn needed<'a, T>(value: *const T, name: &str) -> Result<&'a T, Error> {
    // SAFETY: by the contract, it is null or live.
    unsafe { value.as_ref() }.ok_or_else(|| null_argument(name))
}

pub(crate) unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>, Error> {
    // SAFETY: by the contract, it is null or ends with a zero byte.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.map(CStr::to_str).transpose().map_err(|_| Error(Code::NotUtf8, format!("{name} is not UTF-8")))
}

pub(crate) unsafe fn needed_text<'a>(text: *const c_char, name: &str) -> Result<&'a str, Error> {
    // SAFETY: as for `optional_text`.
    unsafe { optional_text(text, name) }?.ok_or_else(|| null_argument(name))
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).expect("it has no zero byte")
}

/// A string, or null. It lasts as long as the value that holds it.
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub(crate) fn new(text: Option<&str>) -> Self {
        Self(text.map_or(ptr::null(), |text| c_string(text).into_raw()))
    }

    pub(crate) fn json(record: &impl serde::Serialize) -> Self {
        Self::new(Some(&serde_json::to_string(record).expect("a record is plain data")))
    }

    #[cfg(test)]
    pub(crate) fn as_ptr(&self) -> *const c_char {
        self.0
    }
}

impl Drop for Text {
    fn drop(&mut self) {
        // SAFETY: `new` made it from a `CString`, and callers may only read it.
        drop((!self.0.is_null()).then(|| unsafe { CString::from_raw(self.0.cast_mut()) }));
    }
}

/// A count, or -1 for none.
pub(crate) fn count(count: Option<u64>) -> i64 {
    count.and_then(|count| count.try_into().ok()).unwrap_or(-1)
}
