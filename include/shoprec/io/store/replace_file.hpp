#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdio>
#include <ostream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <shoprec/core/error.hpp>

namespace shoprec::store {
namespace detail {

/// Throws "cannot VERB PATH: CAUSE".
[[noreturn]] inline void fail_to(const char* verb, const std::string& path, int cause = errno) {
  shoprec::detail::fail("cannot ", verb, " ", path, ": ", std::generic_category().message(cause));
}

/// All of a path up to its last slash.
inline std::string folder_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

/// The descriptor that a path such as /dev/fd/1 stands for, or -1.
inline int descriptor_named(const std::string& path) {
  const std::string folder = folder_of(path);
  if (folder != "/dev/fd/" && folder != "/proc/self/fd/") return -1;
  int descriptor = -1;
  const char* const end = path.data() + path.size();
  return std::from_chars(path.data() + folder.size(), end, descriptor).ptr == end ? descriptor : -1;
}

/// Where a chain of symbolic links ends, whether or not a file is there.
inline std::string end_of_links(const std::string& path) {
  std::string end = path;
  std::array<char, 4096> link{};
  for (int links = 0; links < 40; ++links) {
    const ssize_t size = ::readlink(end.c_str(), link.data(), link.size());
    if (size <= 0 || descriptor_named(end) >= 0) return end;
    end = link[0] == '/' ? "" : folder_of(end);
    end.append(link.data(), static_cast<std::size_t>(size));
  }
  fail_to("write", path, ELOOP);
}

/// The file that takes a path's place once it is complete. A write that fails throws.
class Replacement final : public std::streambuf {
 public:
  explicit Replacement(std::string path) : path_(std::move(path)), target_(end_of_links(path_)) {
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    had_file_ = ::stat(target_.c_str(), &old_) == 0;
    ensure(had_file_ || (errno == ENOENT && !path_.empty()));
    if (const int open = descriptor_named(target_); open >= 0) {
      file_ = ::fcntl(open, F_DUPFD_CLOEXEC, 0);  // Opening it anew would lose its position.
    } else if (had_file_ && !S_ISREG(old_.st_mode)) {
      file_ = ::open(target_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else {
      open_temporary();
    }
    ensure(file_ >= 0);
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() override {
    if (file_ >= 0) ::close(file_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
  }

  /// Makes what was written the path's contents.
  void commit() {
    sync();
    if (temporary_.empty()) return;
    if (had_file_) keep_permissions();
    ensure(::fsync(file_) == 0 && ::close(std::exchange(file_, -1)) == 0);
    ensure(::rename(temporary_.c_str(), target_.c_str()) == 0);
    temporary_.clear();
    // A folder that may not be listed cannot be synced, and some file systems sync no folder.
    file_ = ::open(folder_of(target_).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file_ >= 0 && ::fsync(file_) != 0 && errno != EINVAL) fail_to("sync the folder of", path_);
  }

 private:
  void ensure(bool done) const {
    if (!done) fail_to("write", path_);
  }

  void open_temporary() {
    for (int attempt = 0; file_ < 0; ++attempt) {
      std::string name =
          shoprec::detail::text(folder_of(target_), ".shoprec-", ::getpid(), "-", attempt, ".tmp");
      file_ =
          ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, had_file_ ? 0600 : 0666);
      ensure(file_ >= 0 || errno == EEXIST);
      if (file_ >= 0) temporary_ = std::move(name);
    }
  }

  /// Where the group cannot be kept, the new one may do only what everybody could.
  void keep_permissions() const {
    const bool same_group = ::fchown(file_, old_.st_uid, old_.st_gid) == 0 ||
                            ::fchown(file_, static_cast<uid_t>(-1), old_.st_gid) == 0;
    const mode_t mode = old_.st_mode & (same_group ? 0777U : 0707U | (old_.st_mode & 07U) << 3U);
    ensure(::fchmod(file_, mode) == 0 || errno == EPERM);  // FAT has no permissions to set.
  }

  void put(const char* bytes, const char* end) const {
    while (bytes < end) {
      const ssize_t written = ::write(file_, bytes, static_cast<std::size_t>(end - bytes));
      ensure(written >= 0 || errno == EINTR);
      bytes += std::max<ssize_t>(written, 0);
    }
  }

  int sync() override {
    put(pbase(), pptr());
    setp(pbase(), epptr());
    return 0;
  }

  int_type overflow(int_type next) override {
    sync();
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
  }

  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    if (size < epptr() - pbase()) return std::streambuf::xsputn(bytes, size);
    sync();
    put(bytes, bytes + size);
    return size;
  }

  std::string path_;
  std::string target_;
  std::string temporary_;
  struct stat old_{};
  bool had_file_ = false;
  int file_ = -1;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{64} * 1024);
};

}  // namespace detail

/// Makes what `write(std::ostream&)` writes the contents of a file, at once and durably. Until
/// then the old file stays whole, whether `write` throws, the disk fills or the process dies. Only
/// the last can leave a hidden temporary file beside it. The file keeps its permissions, and a
/// symbolic link is followed. A device, a FIFO or /dev/stdout is simply written to.
/// Throws Error with the path and the cause.
template <std::invocable<std::ostream&> Write>
void replace_file(const std::string& path, Write&& write) {
  detail::Replacement file(path);
  std::ostream out(&file);
  out.imbue(std::locale::classic());
  out.exceptions(std::ios::badbit);
  std::forward<Write>(write)(out);
  if (out.fail()) detail::fail_to("write", path, EIO);
  file.commit();
}

}  // namespace shoprec::store
