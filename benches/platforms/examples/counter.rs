//! A plugin for qemu 7 that counts how often each block of arm64 code runs. At exit it writes a line to standard error
//! for each block, in the order of their first runs: the count, the function, and the instructions in hexadecimal.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type Handle = *const c_void;

const INLINE_ADD_U64: c_int = 0;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, callback: extern "C" fn(u64, Handle));
    fn qemu_plugin_register_atexit_cb(id: u64, callback: extern "C" fn(u64, Handle), data: Handle);
    fn qemu_plugin_register_vcpu_tb_exec_inline(block: Handle, operation: c_int, counter: *mut u64, step: u64);
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_data(instruction: Handle) -> *const u32;
    fn qemu_plugin_insn_symbol(instruction: Handle) -> *const c_char;
}

static BLOCKS: Mutex<Vec<(&AtomicU64, String)>> = Mutex::new(Vec::new());

#[unsafe(export_name = "qemu_plugin_version")]
static VERSION: c_int = 1;

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: u64, _info: Handle, _count: c_int, _arguments: Handle) -> c_int {
    // SAFETY: qemu has given the id, and the callbacks have the types that it asks for.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
        qemu_plugin_register_atexit_cb(id, report, std::ptr::null());
    }
    0
}

extern "C" fn translated(_: u64, block: Handle) {
    let counter = &*Box::leak(Box::new(AtomicU64::new(0)));
    // SAFETY: the handles are valid during this call, an instruction has four bytes, and the counter is never freed.
    let line = unsafe {
        qemu_plugin_register_vcpu_tb_exec_inline(block, INLINE_ADD_U64, counter.as_ptr(), 1);
        let symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
        let name = if symbol.is_null() || *symbol == 0 { c"?" } else { CStr::from_ptr(symbol) };
        let code = |index| qemu_plugin_insn_data(qemu_plugin_tb_get_insn(block, index)).read_unaligned();
        let codes: String = (0..qemu_plugin_tb_n_insns(block)).map(|index| format!(" {:x}", code(index))).collect();
        format!("{}{codes}", name.to_string_lossy())
    };
    BLOCKS.lock().unwrap().push((counter, line));
}

extern "C" fn report(_: u64, _: Handle) {
    for (counter, line) in BLOCKS.lock().unwrap().iter() {
        eprintln!("{} {line}", counter.load(Relaxed));
    }
}
