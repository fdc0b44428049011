//! The binding for Lua. `prelude.lua` is its other half.

use std::fs::File;
use std::path::Path;

use lifeworks::internal::files::{named, plain_text};
use mlua::{BString, HookTriggers, IntoLua, Lua, Table, Variadic, VmState};

use crate::error::{Result, Stop, fail};
use crate::functions::functions;
use crate::running::{Language, SharedSession};
use crate::value::Value;

/// The error that ends a script early. Scripts look for this text, to tell it from a fault.
pub(crate) const ABORT: &str = "GOLLY: ABORT SCRIPT";
/// Lua's own words.
const NO_MEMORY: &str = "not enough memory";
/// Where the process cannot be ended, Lua looks whether to stop after so many instructions.
const BETWEEN_LOOKS: u32 = 100_000;

fn list_from(table: &Table) -> mlua::Result<Value> {
    let mut numbers = Vec::with_capacity(table.raw_len());
    let mut spoiled = None;
    table.for_each_value(|entry: mlua::Value| {
        if let mlua::Value::Integer(number) = entry {
            numbers.push(number);
        } else {
            let entry = simple_value_from(&entry);
            numbers.extend(entry.whole().or_else(|| spoiled.replace(entry.spoiling_a_list()).and(None)));
        }
        Ok(())
    })?;
    Ok(spoiled.unwrap_or(Value::List(numbers)))
}

fn simple_value_from(value: &mlua::Value) -> Value {
    match value {
        mlua::Value::Nil => Value::Nil,
        mlua::Value::Boolean(truth) => Value::Bool(*truth),
        mlua::Value::Integer(number) => Value::Int(*number),
        mlua::Value::Number(number) => Value::Float(*number),
        mlua::Value::String(text) => Value::Text(text.to_string_lossy()),
        other => Value::Other(format!("a {}", other.type_name())),
    }
}

struct Argument(Value);

impl mlua::FromLua for Argument {
    fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Self> {
        match &value {
            mlua::Value::Table(table) => list_from(table).map(Self),
            _ => Ok(Self(simple_value_from(&value))),
        }
    }
}

fn lua_value(lua: &Lua, value: Value) -> mlua::Result<mlua::Value> {
    match value {
        Value::Nil | Value::Other(_) => Ok(mlua::Value::Nil),
        Value::Bool(truth) => Ok(mlua::Value::Boolean(truth)),
        Value::Int(number) => Ok(mlua::Value::Integer(number)),
        Value::Float(number) => Ok(mlua::Value::Number(number)),
        Value::Text(text) => text.into_lua(lua),
        Value::List(numbers) => numbers.into_lua(lua),
        Value::Texts(texts) => texts.into_lua(lua),
        Value::Several(values) => values
            .into_iter()
            .map(|value| lua_value(lua, value))
            .collect::<mlua::Result<Vec<_>>>()?
            .into_lua(lua),
    }
}

/// Each gives how many results it has, and the result or a table of them; or else `nil` and a message. An error
/// that was raised here would be no string in Lua.
fn interface(lua: &Lua, session: &SharedSession) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for function in functions() {
        let session = session.clone();
        let bound = lua.create_function(move |lua, arguments: Variadic<Argument>| {
            let arguments: Vec<Value> = arguments.into_iter().map(|argument| argument.0).collect();
            let (count, value) = match session.call(function, &arguments) {
                Ok(Value::Nil) => (Some(0), Value::Nil),
                Ok(Value::Several(values)) => (Some(values.len()), Value::Several(values)),
                Ok(value) => (Some(1), value),
                Err(Stop::Abort) => (None, ABORT.into()),
                Err(Stop::Failed(message) | Stop::Limit(message)) => (None, message.into()),
            };
            Ok((count, lua_value(lua, value)?))
        })?;
        table.set(function.name, bound)?;
    }
    Ok(table)
}

/// The two functions of `debug` that Golly's modules use. The rest can corrupt memory, so mlua withholds it all.
fn debug_library(lua: &Lua) -> mlua::Result<Table> {
    let traceback = lua.create_function(|lua, (message, level): (Option<String>, Option<usize>)| {
        lua.traceback(message.as_deref(), level.unwrap_or(1))
    })?;
    let getinfo = lua.create_function(|lua, level: usize| {
        let describe = |frame: &mlua::debug::Debug| {
            let (info, source) = (lua.create_table()?, frame.source());
            info.set("source", source.source.as_deref())?;
            info.set("short_src", source.short_src.as_deref())?;
            info.set("what", source.what)?;
            info.set("linedefined", source.line_defined)?;
            info.set("currentline", frame.current_line().map_or(-1, |line| line as i64))?;
            info.set("name", frame.names().name.as_deref())?;
            mlua::Result::Ok(info)
        };
        lua.inspect_stack(level, describe).transpose()
    })?;
    lua.create_table_from([("traceback", traceback), ("getinfo", getinfo)])
}

/// Gives the message of the error that ended the script, if one did.
fn interpret(session: &SharedSession, script: &Path, source: &str) -> mlua::Result<Option<BString>> {
    let lua = Lua::new();
    if let Some(bytes) = session.locked().cells().workspace().resources().memory {
        lua.set_memory_limit(bytes.try_into().unwrap_or(usize::MAX))?;
    }
    if !session.locked().window.ends_the_process() {
        let session = session.clone();
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(BETWEEN_LOOKS), move |_, _| {
            if session.locked().is_stopped() {
                Err(mlua::Error::runtime(ABORT))
            } else {
                Ok(VmState::Continue)
            }
        })?;
    }
    lua.globals().set("debug", debug_library(&lua)?)?;
    let folders = session.module_folders(Language::Lua);
    let prelude = lua.load(include_str!("prelude.lua")).set_name("=lifeworks");
    prelude.call((interface(&lua, session)?, script, source, folders, ABORT))
}

pub(crate) fn run(session: &SharedSession, script: &Path) -> Result {
    let source = plain_text(&mut File::open(script)?)
        .or_else(|error| fail(named(error, &script.to_string_lossy()).to_string()))?;
    let ending = interpret(session, script, &source);
    match ending.map_or_else(|error| Some(error.to_string()), |message| Some(message?.to_string())) {
        None => Ok(()),
        Some(message) if message.contains(ABORT) => Err(Stop::Abort),
        Some(message) if message.contains(NO_MEMORY) => {
            Err(Stop::Limit("the script's own values are out of memory; allow more with --memory".to_owned()))
        }
        Some(message) => fail(message),
    }
}
