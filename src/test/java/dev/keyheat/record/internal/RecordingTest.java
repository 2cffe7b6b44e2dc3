package dev.keyheat.record.internal;

import static dev.keyheat.record.internal.Loopback.await;
import static dev.keyheat.record.internal.Loopback.readBack;
import static dev.keyheat.record.internal.ScriptedServer.mutation;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.BigtableGrpc;
import com.google.bigtable.v2.MutateRowResponse;
import dev.keyheat.access.Access;
import dev.keyheat.record.internal.Recording.Trouble;
import dev.keyheat.record.internal.relay.Address;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {

    private static final Metadata.Key<String> TEXT = Metadata.Key.of("note", Metadata.ASCII_STRING_MARSHALLER);
    private static final Metadata.Key<byte[]> BINARY = Metadata.Key.of("note-bin", Metadata.BINARY_BYTE_MARSHALLER);

    @TempDir
    Path folder;

    private Path file;
    private ScriptedServer server;
    private Recording recording;
    private BigtableGrpc.BigtableBlockingStub client;

    @BeforeEach
    void start() throws IOException {
        file = folder.resolve("app.csv");
        server = new ScriptedServer();
        recording = Recording.start(server.address(), 0, file, false);
        client = server.client(recording.address());
    }

    @AfterEach
    void stop() {
        server.close();
        recording.close();
    }

    @Test
    void metadataTrailersCompressionAndErrorsPassUnchanged() {
        // This is too long for one frame, and for HPACK's table.
        String text = "x~".repeat(20_000);
        Metadata sent = new Metadata();
        sent.put(TEXT, text);
        sent.put(BINARY, new byte[] {0, -1});
        AtomicReference<Metadata> headers = new AtomicReference<>();
        AtomicReference<Metadata> trailers = new AtomicReference<>();
        BigtableGrpc.BigtableBlockingStub talkative = client.withCompression("gzip")
                .withInterceptors(
                        MetadataUtils.newAttachHeadersInterceptor(sent),
                        MetadataUtils.newCaptureMetadataInterceptor(headers, trailers));

        talkative.mutateRow(mutation("t", "a"));
        for (Metadata received : List.of(headers.get(), trailers.get())) {
            assertThat(received.get(TEXT)).isEqualTo(text);
            assertThat(received.get(BINARY)).containsExactly(0, -1);
        }
        assertThatThrownBy(() -> talkative.mutateRow(mutation("t", "refuse")))
                .hasMessage("RESOURCE_EXHAUSTED: Trop rapide é");

        assertThat(readBack(file)).containsExactly("t write a OK", "t write refuse RESOURCE_EXHAUSTED (failed)");
    }

    @Test
    void aCancellationReachesTheServer() throws InterruptedException {
        hang().cancel(true);

        assertThat(server.events.take()).isEqualTo("cancelled");
        assertThat(readBack(file)).containsExactly("t write hang CANCELLED (failed)");
    }

    @Test
    void aDeadlineReachesTheServerAndAStopLogsTheRunningCallWithNoOutcome() throws InterruptedException {
        Future<?> answer = BigtableGrpc.newFutureStub(client.getChannel())
                .withDeadlineAfter(1, TimeUnit.HOURS)
                .mutateRow(mutation("t", "hang"));
        assertThat(server.events.take()).isEqualTo("has a deadline");

        recording.close();

        // A client that is cut off while it writes a frame of its own, such as a ping, reports the closed channel
        // instead.
        assertThatThrownBy(answer::get).hasMessageMatching("(?s).*(UNAVAILABLE|UNKNOWN: channel closed).*");
        assertThat(readBack(file)).containsExactly("t write hang");
        assertThat(readBack(file, Access::latencyMicros)).containsExactly(Access.UNKNOWN);
    }

    @Test
    void aServerThatStopsIsReportedUntilItIsBack() throws Exception {
        client.mutateRow(mutation("t", "before"));

        server.stop();
        await("the warning", () -> recording.state().has(Trouble.Kind.EMULATOR_DOWN));
        assertThatThrownBy(() -> server.client(recording.address()).mutateRow(mutation("t", "meanwhile")))
                .matches(failure -> Status.fromThrowable(failure).getCode() == Status.Code.UNAVAILABLE);
        server.restart();
        server.client(recording.address()).mutateRow(mutation("t", "after"));

        assertThat(recording.state()).isEqualTo(new Recording.State(2, 2, List.of()));
        assertThat(readBack(file)).containsExactly("t write before OK", "t write after OK");
    }

    @Test
    void callsOnManyConnectionsAreEachLoggedOnce() throws Exception {
        List<Future<MutateRowResponse>> answers = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int connection = 0; connection < 3; connection++) {
            var stub = BigtableGrpc.newFutureStub(
                    server.client(recording.address()).getChannel());
            for (int call = 0; call < 40; call++) {
                answers.add(stub.mutateRow(mutation("t" + connection, "k" + call)));
                expected.add("t" + connection + " write k" + call + " OK");
            }
        }
        for (Future<?> answer : answers) {
            answer.get();
        }

        assertThat(readBack(file)).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aFullDiskEndsTheLogAtAWholeLineAndCallsGoOn() {
        Path small = folder.resolve("small.csv");
        GrowingFile disk = new GrowingFile(small, false) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                boolean fits = !new String(bytes, offset, length, UTF_8).contains("second");
                super.write(bytes, offset, fits ? length : length / 2);
                if (!fits) {
                    throw new IOException("No space left on device");
                }
            }
        };
        try (Recording cramped = Recording.start(server.address(), 0, () -> disk)) {
            BigtableGrpc.BigtableBlockingStub app = server.client(cramped.address());

            Stream.of("first", "second", "third").forEach(key -> app.mutateRow(mutation("t", key)));

            String sentence = "Cannot write " + small
                    + ": the disk is full. The log has stopped, and calls still pass to the emulator.";
            assertThat(cramped.state())
                    .isEqualTo(new Recording.State(3, 1, List.of(new Trouble(Trouble.Kind.LOG_STOPPED, sentence))));
            assertThat(readBack(small)).containsExactly("t write first OK");
        }
    }

    @Test
    void whatIsNotGrpcPassesAndIsReported() throws IOException {
        byte[] request = "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8);
        try (ServerSocket other = Loopback.listen();
                Recording relayed = Recording.start(
                        new Address(Loopback.HOST, other.getLocalPort()), 0, folder.resolve("other.csv"), false);
                Socket app = new Socket(
                        InetAddress.getLoopbackAddress(), relayed.address().port())) {
            // The first connection only tried whether anything answers.
            other.accept().close();
            app.getOutputStream().write(request);
            app.shutdownOutput();
            try (Socket served = other.accept()) {
                served.getOutputStream().write(served.getInputStream().readAllBytes());
            }

            assertThat(app.getInputStream().readAllBytes()).isEqualTo(request);
            assertThat(relayed.state().troubles())
                    .extracting(Trouble::sentence)
                    .containsExactly("Some calls pass but are not logged:"
                            + " the app or the emulator does not speak gRPC without TLS.");
        }
    }

    @Test
    void aFileIsReplacedOnlyWhenAskedAndOnlyOnceAllElseWorks() throws IOException {
        Path old = Files.writeString(folder.resolve("old.csv"), "precious");
        Address free = Loopback.closedPort();

        assertThatThrownBy(() -> Recording.start(server.address(), free.port(), old, false))
                .hasMessageContaining("it exists already");
        assertThatThrownBy(() -> Recording.start(free, 0, old, true)).hasMessageContaining("does not answer");
        assertThatThrownBy(() -> Recording.start(free, free.port(), old, true))
                .hasMessageContaining("Keyheat itself would listen on that port");
        assertThat(old).hasContent("precious");

        try (Recording again = Recording.start(server.address(), free.port(), old, true)) {
            assertThat(again.variable()).isEqualTo("BIGTABLE_EMULATOR_HOST=127.0.0.1:" + free.port());
            server.client(again.address()).mutateRow(mutation("t", "new"));
        }
        assertThat(readBack(old)).containsExactly("t write new OK");
    }

    private Future<?> hang() throws InterruptedException {
        Future<?> answer = BigtableGrpc.newFutureStub(client.getChannel()).mutateRow(mutation("t", "hang"));
        assertThat(server.events.take()).isEqualTo("hangs");
        return answer;
    }
}
