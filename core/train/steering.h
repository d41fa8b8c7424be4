#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

namespace lehr {

/// Lets another thread change a run while it goes. Requests take effect between rounds.
class Steering {
public:
    void setPaused(bool paused);
    void reheat();
    /// Moves the run to this temperature, from which it goes on cooling.
    void setTemperature(double temperature);
    void setDeviceEnabled(const std::string& id, bool enabled);

    struct Requests {
        bool reheat = false;
        std::optional<double> temperature;
        std::map<std::string, bool> devices;
    };

    /// For the trainer: waits out a pause, then hands over what was asked since the last call.
    Requests take(const std::stop_token& stop);

private:
    std::mutex m_mutex;
    std::condition_variable_any m_resumed;
    bool m_paused = false;
    Requests m_requests;
};

} // namespace lehr
