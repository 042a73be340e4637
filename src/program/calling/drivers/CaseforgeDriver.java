import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;

/**
 * Calls a Java method. The protocol is described in program/calling/function.rs. Collections have
 * their full names, since the solution may have classes with the short ones.
 */
public final class CaseforgeDriver {
    /** Loading the clock takes longer than reading fewer bytes than this. */
    private static final int WORTH_TIMING = 100_000;

    private final String input;
    private final StringBuilder output = new StringBuilder();
    private int at;

    private CaseforgeDriver(String input) {
        this.input = input;
    }

    public static void main(String[] words) throws Throwable {
        PrintStream results = System.out;
        System.setOut(System.err);
        CaseforgeDriver driver = new CaseforgeDriver(new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
        Class<?> solution = Class.forName("Solution", false, CaseforgeDriver.class.getClassLoader());
        Method method = driver.methodOf(solution);
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = driver.read(types[index]);
        }
        boolean isTimed = driver.input.length() > WORTH_TIMING;
        long own = isTimed ? clock() : 0;
        Object result;
        try {
            Constructor<?> constructor = solution.getDeclaredConstructor();
            constructor.setAccessible(true);
            method.setAccessible(true);
            result = method.invoke(constructor.newInstance(), arguments);
        } catch (InvocationTargetException thrown) {
            throw withoutDriver(thrown.getCause());
        }
        own -= isTimed ? clock() : 0;
        // The result of a method that returns nothing is its first list, as it was left.
        for (int index = types.length - 1; index >= 0 && method.getReturnType() == void.class; index--) {
            if (!method.getParameterTypes()[index].isPrimitive() && types[index] != String.class) {
                result = arguments[index];
            }
        }
        driver.show(result);
        results.write(driver.output.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        results.flush();
        System.err.println("caseforge-driver ".concat(Long.toString(isTimed ? own + clock() : 0)));
    }

    /** The microseconds of CPU time that this thread has used. */
    private static long clock() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1000;
    }

    private static Throwable withoutDriver(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && !frames[kept - 1].getClassName().equals("Solution")) {
            kept--;
        }
        thrown.setStackTrace(java.util.Arrays.copyOf(frames, kept > 0 ? kept : frames.length));
        return thrown;
    }

    private Method methodOf(Class<?> solution) {
        int count = 0;
        for (int end = input.indexOf('\n'); end >= 0; end = input.indexOf('\n', end + 1)) {
            count++;
        }
        Method found = null;
        for (Method method : solution.getDeclaredMethods()) {
            boolean fits = method.getName().equals("@NAME@") && method.getParameterCount() == count;
            if (fits && (found == null || Modifier.isPublic(method.getModifiers()))) {
                found = method;
            }
        }
        return found;
    }

    private boolean takes(char wanted) {
        while (input.charAt(at) == ',' || input.charAt(at) == '\n') {
            at++;
        }
        boolean isThere = input.charAt(at) == wanted;
        at += isThere ? 1 : 0;
        return isThere;
    }

    private static RuntimeException misfit() {
        return new IllegalArgumentException("an argument does not fit its parameter; check `call` in problem.toml");
    }

    /** Text without its quotes, or a number or a word as it is spelt. */
    private String token() {
        if (!takes('"')) {
            int start = at;
            while (",[]\n".indexOf(input.charAt(at)) < 0) {
                at++;
            }
            if (at == start) {
                throw misfit();
            }
            return input.substring(start, at);
        }
        StringBuilder text = new StringBuilder();
        for (char c; (c = input.charAt(at++)) != '"'; text.append(c)) {
            if (c != '\\') {
                continue;
            } else if ((c = input.charAt(at++)) == 'u') {
                c = (char) Integer.parseInt(input.substring(at, at += 4), 16);
            } else if ("trbf".indexOf(c) >= 0) {
                c = "\t\r\b\f".charAt("trbf".indexOf(c));
            }
        }
        return text.toString();
    }

    private java.util.List<Object> readList(Type item) throws ReflectiveOperationException {
        if (!takes('[')) {
            throw misfit();
        }
        java.util.List<Object> items = new java.util.ArrayList<>();
        while (!takes(']')) {
            items.add(read(item));
        }
        return items;
    }

    private Object read(Type generic) throws ReflectiveOperationException {
        if (generic instanceof ParameterizedType) {
            return readList(((ParameterizedType) generic).getActualTypeArguments()[0]);
        }
        Class<?> type = (Class<?>) generic;
        if (type.isArray()) {
            java.util.List<Object> items = readList(type.getComponentType());
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        } else if (type == int.class || type == Integer.class) {
            // As a cast would, since a guessed bound may be too large for the type.
            return (int) Long.parseLong(token());
        } else if (type == long.class || type == Long.class) {
            return Long.valueOf(token());
        } else if (type == double.class || type == Double.class) {
            return Double.valueOf(token());
        } else if (type == float.class || type == Float.class) {
            return Float.valueOf(token());
        } else if (type == boolean.class || type == Boolean.class) {
            return "true1".contains(token());
        } else if (type == char.class || type == Character.class) {
            return token().charAt(0);
        }
        return type == String.class ? token() : readNodes(type);
    }

    /** A linked list is read as a tree whose nodes have one child. */
    private Object readNodes(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        java.util.List<Object> nodes = readList(String.class);
        for (int index = 0; index < nodes.size(); index++) {
            String value = (String) nodes.get(index);
            nodes.set(index, value.equals("null") ? null : constructor.newInstance(Integer.valueOf(value)));
        }
        Field[] links = linksOf(type);
        int child = 1;
        for (Object node : nodes) {
            for (int side = 0; node != null && side < links.length && child < nodes.size(); side++) {
                links[side].set(node, nodes.get(child++));
            }
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private static Field[] linksOf(Class<?> type) throws NoSuchFieldException {
        return type.getSimpleName().equals("ListNode")
                ? new Field[] {field(type, "next")}
                : new Field[] {field(type, "left"), field(type, "right")};
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private void show(Object value) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            output.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            output.append('"');
            for (char c : value.toString().toCharArray()) {
                output.append(c == '"' || c == '\\' ? "\\" : "");
                output.append(c < ' ' ? String.format("\\u%04x", (int) c) : c);
            }
            output.append('"');
        } else {
            String separator = "";
            output.append('[');
            for (Object item : itemsOf(value)) {
                output.append(separator);
                show(item);
                separator = ",";
            }
            output.append(']');
        }
    }

    private static Iterable<?> itemsOf(Object value) throws ReflectiveOperationException {
        if (value instanceof Iterable) {
            return (Iterable<?>) value;
        }
        java.util.List<Object> items = new java.util.ArrayList<>();
        if (value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(Array.get(value, index));
            }
            return items;
        }
        Field[] links = linksOf(value.getClass());
        Field val = field(value.getClass(), "val");
        items.add(value);
        Object mark = null;
        for (int index = 0; index < items.size(); index++) {
            Object node = items.get(index);
            if (links.length == 1 && node == mark) {
                throw new IllegalStateException("the linked list of the result has a cycle");
            }
            mark = (index & (index + 1)) == 0 ? node : mark;
            for (int side = 0; node != null && side < links.length; side++) {
                items.add(links[side].get(node));
            }
            items.set(index, node == null ? null : val.get(node));
        }
        while (items.get(items.size() - 1) == null) {
            items.remove(items.size() - 1);
        }
        return items;
    }
}
