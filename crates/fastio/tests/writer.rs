//! The writer past its buffer's size, and on a sink that fails.

use fastio::Writer;

#[test]
fn long_output_arrives_in_order() {
    let mut sink = Vec::new();
    let mut writer = Writer::new(&mut sink);
    let mut expected = String::new();
    for number in -20_000..20_000 {
        writer.number(number);
        writer.text("\n");
        expected += &format!("{number}\n");
    }
    writer.flush().unwrap();
    drop(writer);
    assert!(sink == expected.as_bytes());
}

#[test]
fn an_early_failure_is_kept_for_flush() {
    let mut sink = [0; 10];
    let mut writer = Writer::new(&mut sink[..]);
    writer.bytes(&[b'x'; 20_000]);
    writer.text("");
    assert!(writer.flush().is_err());
}

#[test]
fn every_width_is_written_and_dropping_flushes() {
    let mut sink = Vec::new();
    let mut writer = Writer::new(&mut sink);
    writer.integer(u64::MAX);
    writer.integer(i64::MIN);
    writer.integer(-128_i8);
    writer.integer(0_usize);
    drop(writer);
    assert_eq!(sink, b"18446744073709551615-9223372036854775808-1280");
}
